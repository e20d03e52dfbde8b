/* Eight bytes for a linker to put in RAM: data, or with -DCODE a routine.  */

	.syntax	unified
	.thumb
#ifdef CODE
	.section .ram, "awx"
#else
	.section .ram, "aw"
#endif
	movs	r0, #5
1:	subs	r0, #1
	bne	1b
	bx	lr
