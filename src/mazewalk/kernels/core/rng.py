"""The seeded random generator: SplitMix64, in integers only, so every platform agrees."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import (
        FIRST_MULTIPLIER,
        GOLDEN_GAMMA,
        MASK32,
        MASK64,
        SECOND_MULTIPLIER,
    )
    from mazewalk.kernels.core.prelude import Done, Flag, i32, u32, u64
    from mazewalk.kernels.core.sides import nth_side


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def scramble(bits: u64) -> u64:
    """Map 64 bits one to one, so that each input bit affects every output bit."""
    bits = ((bits ^ (bits >> 30)) * FIRST_MULTIPLIER) & MASK64
    bits = ((bits ^ (bits >> 27)) * SECOND_MULTIPLIER) & MASK64
    return bits ^ (bits >> 31)


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def mix(seed: u64, index: u64) -> u64:
    """Return the seed of item `index` of a batch. Nearby seeds share no items."""
    return scramble((scramble(seed) + (index + 1) * GOLDEN_GAMMA) & MASK64)


@cython.final
@cython.cclass
class Random:
    """One stream of random numbers. Each job owns its own."""

    state: u64

    def __init__(self, seed: u64 = 0) -> None:
        self.reseed(seed)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def reseed(self, seed: u64) -> Done:
        self.state = scramble(seed)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def bits(self) -> u64:
        """Draw 64 bits."""
        self.state = (self.state + GOLDEN_GAMMA) & MASK64
        return scramble(self.state)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def below(self, bound: u32) -> i32:
        """Draw from 0 to `bound` - 1 without bias, by Lemire's multiply and reject."""
        product: u64 = (self.bits() >> 32) * bound
        if product & MASK32 < bound:
            unfair: u64 = (MASK32 + 1 - bound) % bound
            while product & MASK32 < unfair:
                product = (self.bits() >> 32) * bound
        return product >> 32

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def chance(self, threshold: u64) -> Flag:
        """Return true with probability `threshold` / 2**53."""
        return self.bits() >> 11 < threshold

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def coin(self) -> Flag:
        return self.bits() >> 63 == 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def side_among(self, sides: i32) -> i32:
        """Draw one side from a set that is not empty.

        A set has one to six sides, and each of those numbers divides 60. So one fair draw serves
        any set, and the processor can make it while the set is still being loaded from memory.
        """
        return nth_side(sides, self.below(60))
