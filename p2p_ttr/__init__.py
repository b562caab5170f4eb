"""Ticket to Ride between laptops. The public interface is the `ttr-peer` command."""

__all__: list[str] = []
