"""The client. Its public names are exported by the package `minewire`."""
