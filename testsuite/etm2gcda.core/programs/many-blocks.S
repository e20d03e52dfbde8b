/* More blocks than a thread's tables hold, run three times.  */

	.global	_start
_start:	mov	x19, #3
again:	.rept	20000
	tbz	x19, #0, 1f
	bl	leaf
1:
	.endr
	subs	x19, x19, #1
	b.ne	again
	mov	x0, #0
	mov	x8, #93		/* exit */
	svc	#0
leaf:	ret
