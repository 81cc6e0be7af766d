"""The wheel's tag, which pyproject.toml cannot state."""

from packaging.tags import platform_tags
from setuptools import setup
from setuptools.command.bdist_wheel import bdist_wheel


class WheelForEveryPython(bdist_wheel):
    """The engine is a program and not an extension, so only the platform matters."""

    def get_tag(self) -> tuple[str, str, str]:
        *_, platform = super().get_tag()
        if not self.plat_name_supplied:
            # PyPI refuses a plain "linux" tag. The next names the C library of this machine.
            platform = next(
                (tag for tag in platform_tags() if not tag.startswith("linux")), platform
            )
        return "py3", "none", platform


setup(cmdclass={"bdist_wheel": WheelForEveryPython})
