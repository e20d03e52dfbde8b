"""The build without a profile.  With --details it shows what each program costs."""

from workbench import Workbench

TITLE = "`-O2`"

build = Workbench.plain
