/* Interrupts for programs on the emulated Cortex-M boards.  */

#ifndef CORTEX_M_H
#define CORTEX_M_H

#define SYSTEM_REGISTER(address) (*(volatile unsigned *) (address))
#define SYST_CSR SYSTEM_REGISTER (0xe000e010)
#define SYST_RVR SYSTEM_REGISTER (0xe000e014)
#define SYST_CVR SYSTEM_REGISTER (0xe000e018)
#define NVIC_ISER SYSTEM_REGISTER (0xe000e100)
#define NVIC_ISPR SYSTEM_REGISTER (0xe000e200)
#define SCB_ICSR SYSTEM_REGISTER (0xe000ed04)
#define SCB_SHPR3 SYSTEM_REGISTER (0xe000ed20)

/* Call SysTick_Handler every TICKS ticks.  A tick is about an instruction,
   and every run is the same.  */
#define systick_start(ticks) \
  (SYST_RVR = (ticks) - 1, SYST_CVR = 0, SYST_CSR = 7)
#define systick_stop() (SYST_CSR = 0)

/* Ask for PendSV_Handler, or for IRQn_Handler.  From a handler of the same
   priority, that is tail-chained.  */
#define pend_sv() (SCB_ICSR = 1u << 28)
#define pend_irq(n) (NVIC_ISER = 1u << (n), NVIC_ISPR = 1u << (n))

#endif
