/* Each line's comment gives its class: the kind, then any of "call", "return"
   and "conditional".  A direct branch goes to "back" or to "ahead".  */

#ifdef __aarch64__
	.arch	armv8.7-a+tme
back:	b	ahead			// direct
	bl	back			// direct call
	b.ne	back			// direct conditional
	cbz	w3, ahead		// direct conditional
	tbnz	x3, #41, back		// direct conditional
	br	x16			// indirect
	blr	x1			// indirect call
	braa	x1, x2			// indirect
	blraaz	x1			// indirect call
	ret				// indirect return
	retab				// indirect return
	eret				// indirect return
	isb				// barrier
	tstart	x0			// barrier
	wfi				// wait
	wfet	x0			// wait
	dsb	sy			// plain
	svc	#0			// plain
	paciasp				// plain
#else
	.syntax	unified
#ifdef __thumb__
back:	cbnz	r0, ahead		// direct conditional
	bne.n	back			// direct conditional
	b.n	back			// direct
	bne.w	back			// direct conditional
	b.w	back			// direct
	wls	lr, r0, ahead		// direct conditional
	wlstp.16 lr, r0, ahead		// direct conditional
	le	lr, back		// direct conditional
	letp	lr, back		// direct conditional
	le	back			// direct
	dls	lr, r0			// plain
	tbb	[pc, r0]		// indirect
	tbh	[pc, r0, lsl #1]	// indirect
	bxns	lr			// indirect return
	blxns	r2			// indirect call
	clrm	{r0, apsr}		// plain
	sg				// plain
	pop.w	{r4, r8, pc}		// indirect return
	add	pc, r1			// indirect
	msr	primask, r0		// plain
	udf	#1			// plain
#else
back:	bne	ahead			// direct conditional
	b	back			// direct
	blne	back			// direct call conditional
	addls	pc, pc, r0, lsl #2	// indirect conditional
	bxeq	lr			// indirect return conditional
	subs	pc, lr, #4		// indirect return
	rfeia	sp!			// indirect return
	eret				// indirect return
	addne	r0, r0, #1		// plain conditional
	msr	cpsr_c, r0		// plain
	smlal	r1, r2, r3, r4		// plain
	ldrex	r0, [r1]		// plain
#endif
	bl	back			// direct call
	blx	r3			// indirect call
	bx	r3			// indirect
	bx	lr			// indirect return
	mov	pc, lr			// indirect return
	pop	{r4, pc}		// indirect return
	ldr	pc, [sp], #4		// indirect return
	ldr	pc, [r1, #8]		// indirect
	ldr	pc, [r1, r2, lsl #2]	// indirect
	pld	[r0]			// plain
	isb				// barrier
	dmb				// plain
	wfe				// wait
	svc	#0			// plain
#endif
ahead:	nop				// plain
