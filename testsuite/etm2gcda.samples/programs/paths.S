/* Code for stacks.sh, which links it at 0x1000.  It is never run.  */

	.text
	.global _start
	.type _start, %function
_start:
	add	x0, x0, #1	/* 1000 */
	cbz	x0, 1f		/* 1004 */
	svc	#0		/* 1008 */
	add	x0, x0, #2	/* 100c */
	b	2f		/* 1010 */
1:	add	x0, x0, #3	/* 1014 */
2:	blr	x1		/* 1018 */
	b	_start		/* 101c */
	.size _start, . - _start

	.type leaf, %function
leaf:
	add	x0, x0, #4	/* 1020 */
	br	x2		/* 1024 */
	.size leaf, . - leaf
