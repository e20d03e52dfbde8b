/* Code as it is built, and with PATCHED as it runs.  SHIFTED is another
   build.  */

	.text
	.global _start
	.type _start, %function
_start:
#ifdef SHIFTED
	nop
#endif
	mov	x19, #500
1:
#ifdef PATCHED
	nop
#else
	b	3f
#endif
	add	x1, x1, #1
	add	x2, x2, #2
	add	x3, x3, #3
2:	subs	x19, x19, #1
	b.ne	1b
	mov	x0, #0
	mov	x8, #93
	svc	#0
3:	add	x4, x4, #4
	b	2b
	.size _start, . - _start
