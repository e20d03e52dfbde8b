/* Start-up code of the emulated Cortex-M boards.  A program handles an
   exception by defining a function of the name below.  */

	.syntax	unified
	.thumb

	.macro	vector name
	.weak	\name
	.thumb_set \name, unexpected_exception
	.word	\name
	.endm

	.section .vectors, "a"
	.word	__reset_stack
	.word	Reset_Handler
	vector	NMI_Handler
	vector	HardFault_Handler
	.fill	7, 4, 0
	vector	SVC_Handler
	.fill	2, 4, 0
	vector	PendSV_Handler
	vector	SysTick_Handler
	.irp	n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	vector	IRQ\n\()_Handler
	.endr

	.text
	.global	Reset_Handler
	.thumb_func
Reset_Handler:
	ldr	r0, =0xe000ed88		/* CPACR: turn the FPU on.  */
	ldr	r1, =0x00f00000
	str	r1, [r0]
	isb
	bl	_start
	.size	Reset_Handler, . - Reset_Handler

	.thumb_func
unexpected_exception:
	bl	abort
	.size	unexpected_exception, . - unexpected_exception
