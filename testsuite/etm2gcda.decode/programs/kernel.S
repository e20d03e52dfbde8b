/* Code with the three kinds of patch site that Linux has, and its tables.
   With BOOTED, it is as a running kernel would have it.  */

#ifdef BOOTED
#define EITHER(built, booted) booted
#else
#define EITHER(built, booted) built
#endif

/* The instruction before is replaced, given FEATURE, by the one at SOURCE; or,
   if SIZE is 0, by what the function SOURCE writes.  */
.macro alternative feature, source, size
661:	.pushsection .altinstructions, "a"
	.word 661b - 4 - ., \source - .
	.hword \feature
	.byte 4, \size
	.popsection
.endm

/* The instruction before is a NOP or a jump to TARGET, as KEY says.  */
.macro static_branch key, target
661:	.pushsection .rodata.jumps, "a"
	.word 661b - 4 - ., \target - .
	.quad \key - .
	.popsection
.endm

/* The instruction before is a call for ftrace.  */
.macro ftrace_site
661:	.pushsection .rodata.calls, "a"
	.quad 661b - 4
	.popsection
.endm

	.section .rodata.jumps, "a"
	.balign 8
__start___jump_table:
	.section .rodata.calls, "a"
	.balign 8
__start_mcount_loc:

	.text
	.global _start
_start:	mov	x19, #20000
1:	bl	atomic
	bl	schedule
	tst	x19, #7
	b.ne	2f
	bl	entry
2:	cmp	x19, #100
	b.hi	3f
	bl	late
3:	subs	x19, x19, #1
	b.ne	1b
	mov	x0, #0
	mov	x8, #93
	svc	#0

/* The jump to the form without LSE becomes a NOP.  */
atomic:	EITHER (b 1f, nop)
	alternative 0x8025, patch_nops, 0
	add	x1, x1, #1
	ret
1:	add	x2, x2, #1
	cbz	x2, 1b
	ret

/* One key is switched on, and one stays off.  */
schedule:
	mov	x20, x30
	EITHER (bl _mcount, nop)
	ftrace_site
	EITHER (nop, b 2f)
	static_branch key_on, 2f
1:	nop
	static_branch key_off + 1, 3f
	ret	x20
2:	add	x3, x3, #1
	b	1b
3:	add	x4, x4, #1
	ret	x20

/* One feature adds a barrier and a jump, and another is absent.  */
entry:	EITHER (nop, isb)
	alternative 7, new_barrier, 4
	EITHER (nop, b skip)
	alternative 7, new_jump, 4
	add	x5, x5, #1
skip:	nop
	alternative 8, new_barrier, 4
	ret

/* This key's site first runs long after the others.  */
late:	EITHER (b 1f, nop)
	static_branch key_late + 1, 1f
	add	x6, x6, #1
1:	ret

_mcount:
patch_nops:
	ret
new_barrier:
	isb
new_jump:
	b	skip

	.section .rodata.jumps
__stop___jump_table:
	.section .rodata.calls
__stop_mcount_loc:

	.data
	.balign 8
key_on:	.quad 0
key_off: .quad 0
key_late: .quad 0
