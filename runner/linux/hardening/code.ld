/* Gathers the program's code, so that an offset into it is the same however the program is linked. The
   standard library's templates come first and are not traced, but for std::function's, which hold lambdas. */
SECTIONS {
  .text.program : {
    gauntlet_code_begin = .;
    *program.o(.text*._ZNSt[!1]* .text*._ZNSt1[!7]* .text*._ZNSt17[!_]* .text*._ZNSt17_[!F]*
               .text*._ZNKSt* .text*._ZSt* .text*._ZN9__gnu_cxx* .text*._ZNK9__gnu_cxx* .text*._ZN10__gnu_pbds*)
    . = ALIGN(64);
    gauntlet_own_code_begin = .;
    *program.o(.text .text.*)
    gauntlet_code_end = .;
  }
} INSERT AFTER .text;
