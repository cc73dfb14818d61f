# The compiler's flags for each object. Make, CMake, the amalgamation and the Rust crate all read
# this file, so a line is a comment or `flags/KEY := FLAGS` or `flags/KEY/CONDITION := FLAGS`.
#
# An object gets the flags of `all`; then, if its name ends in a tier, those of `kernels` and of
# that tier; and then those of its own name. A condition is gcc, x86 (x86-64) or elf (not Apple's).

# The proofs of the machine code follow no jump through a table.
# Vectors pass only between static functions, so notes about their calling convention do not apply.
# Where a function starts within a cache line can cost it a seventh of its speed, so the linker is not to choose.
flags/all := -std=c11 -O2 -fPIC -fvisibility=hidden -fno-jump-tables -Wno-psabi -falign-functions=64
# The dynamic linker is not to run, and save the registers, in the middle of a call. A large frame is
# to touch each of its pages in turn, and so stop at a guard page: GCC takes ARM's to have 64 KiB.
flags/all/elf := -fno-plt -fstack-clash-protection
flags/all/gcc := --param=stack-clash-protection-guard-size=12

# GCC otherwise moves all products of a field multiplication ahead of their sums and spills them.
# With the last, a function keeps the arguments of its C, and so can be proved apart from its callers.
flags/kernels/gcc := -fno-tree-ter -fno-tree-reassoc -fno-ipa-sra
flags/x25519_kernels.scalar/gcc := -fno-ipa-sra

flags/portable := -DPV_TIER=portable
flags/avx2 := -DPV_TIER=avx2 -mavx2
flags/avx512/x86 := -mavx512f -mavx512vl
flags/ifma/x86 := -mavx512f -mavx512vl -mavx512ifma

# With these, GCC interleaves the short products of a ladder step. The other kernels lose by them.
flags/p256.batch.ifma/gcc := -fschedule-insns -fsched-pressure
flags/p256.single.ifma/gcc := -fschedule-insns -fsched-pressure
flags/sm2.batch.ifma/gcc := -fschedule-insns -fsched-pressure
flags/sm2.single.ifma/gcc := -fschedule-insns -fsched-pressure
flags/x25519_kernels.batch.ifma/gcc := -fschedule-insns -fsched-pressure

# GCC otherwise reorders the sums of a round, which lengthens its longest chain.
flags/sm3_compress/gcc := -fno-tree-reassoc

# The frame pointer fills the word above a wipe's array. As padding it would keep what was pushed there.
flags/leave := -fno-omit-frame-pointer
