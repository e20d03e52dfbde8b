/* Memory of the emulated Cortex-M boards.  The command line defines
   BOARD_CODE and BOARD_RAM.  QEMU loads every section where it runs, and
   tells newlib's start-up code where the heap and the stack go.  */

ENTRY (Reset_Handler)

SECTIONS
{
  . = BOARD_CODE;
  .vectors : { KEEP (*(.vectors)) }
  .text : { *(.text .text.*) }
  .init : { KEEP (*(.init)) }
  .fini : { KEEP (*(.fini)) }
  .rodata : { *(.rodata .rodata.*) }
  .ARM.extab : { *(.ARM.extab*) }
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; }
  .eh_frame : { KEEP (*(.eh_frame)) }
  .note.gnu.build-id : { *(.note.gnu.build-id) }

  . = BOARD_RAM;
  .init_array :
  {
    __init_array_start = .;
    KEEP (*(SORT (.init_array.*) .init_array))
    __init_array_end = .;
  }
  .fini_array :
  {
    __fini_array_start = .;
    KEEP (*(SORT (.fini_array.*) .fini_array))
    __fini_array_end = .;
  }
  .data : { *(.data .data.*) }
  .bss :
  {
    __bss_start__ = .;
    *(.bss .bss.* COMMON)
    . = ALIGN (8);
    __bss_end__ = .;
    . += 1024;
    __reset_stack = .;
  }
  end = .;
  __end__ = .;
}
