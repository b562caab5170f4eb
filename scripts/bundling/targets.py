"""The systems and Pythons that the bundle serves, as packaging tools name them."""

from dataclasses import dataclass
from functools import cached_property

from launcher.system import OLDEST_GLIBC, OLDEST_MACOS, target_name
from packaging import tags

PYTHONS = [(3, minor) for minor in range(11, 16)]
_SYSTEM_NAMES = {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}
_MACHINES = {
    "win32": ("AMD64", "ARM64"),
    "darwin": ("x86_64", "arm64"),
    "linux": ("x86_64", "aarch64"),
}


@dataclass(frozen=True)
class Target:
    system: str  # as in sys.platform
    machine: str  # as in platform.machine()
    python: tuple[int, int]

    @property
    def name(self) -> str:
        return target_name(self.system, self.machine, self.python)

    @property
    def version(self) -> str:
        return "{}.{}".format(*self.python)

    @property
    def abi(self) -> str:
        return "cp{}{}".format(*self.python)

    @property
    def platforms(self) -> list[str]:
        """The platform tags that run on the oldest release of the system that we serve."""
        if self.system == "win32":
            return [f"win_{self.machine.lower()}"]
        if self.system == "darwin":
            oldest = max(OLDEST_MACOS, (11, 0)) if self.machine == "arm64" else OLDEST_MACOS
            return list(tags.mac_platforms(oldest, self.machine))
        names = [f"manylinux_2_{minor}" for minor in range(OLDEST_GLIBC[1], 4, -1)]
        return [f"{name}_{self.machine}" for name in (*names, "manylinux2014")]

    @cached_property
    def ranks(self) -> dict[tags.Tag, int]:
        """Each wheel tag that fits, and its place in the order of preference."""
        fitting = [
            *tags.cpython_tags(self.python, [self.abi], self.platforms),
            *tags.compatible_tags(self.python, self.abi, self.platforms),
        ]
        return {tag: rank for rank, tag in enumerate(fitting)}

    @property
    def markers(self) -> dict[str, str]:
        """pip's --platform would judge a requirement's marker by the machine that builds."""
        return {
            "implementation_name": "cpython",
            "implementation_version": f"{self.version}.0",
            "os_name": "nt" if self.system == "win32" else "posix",
            "platform_machine": self.machine,
            "platform_python_implementation": "CPython",
            "platform_system": _SYSTEM_NAMES[self.system],
            "python_full_version": f"{self.version}.0",
            "python_version": self.version,
            "sys_platform": self.system,
        }


TARGETS = [
    Target(system, machine, python)
    for system, machines in _MACHINES.items()
    for machine in machines
    for python in PYTHONS
]
