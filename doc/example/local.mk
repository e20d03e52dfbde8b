# The example's ELF file and trace are kept in the tree, so that it can be
# tried without a cross compiler or QEMU.  This rule needs both.
.PHONY: remake-example
remake-example: test-tools
	BUILD_DIR=. bash $(srcdir)/%D%/remake.sh
