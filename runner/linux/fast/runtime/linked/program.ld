/* In a fresh process an index far outside a global array meets unmapped memory. Among a static libc's
   variables it would pass unseen, so the program's come last, after a gap that the runtime shuts. */
SECTIONS {
  .bss.program : ALIGN(4096) {
    gauntlet_gap_begin = .;
    . += 0x100000;
    gauntlet_gap_end = .;
    . += 64;
    */program.o(.bss .bss.* COMMON)
  }
} INSERT AFTER .bss;
