# The kernels' types as C sees them. prelude.py gives the same names to Python.

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcpy, memset

ctypedef unsigned char u8
ctypedef int i32
ctypedef unsigned int u32
ctypedef long long i64
ctypedef unsigned long long u64
ctypedef double f64
ctypedef bint Flag
ctypedef int Done

ctypedef const unsigned char[::1] ReadBytes
ctypedef unsigned char[::1] Bytes
ctypedef const unsigned short[::1] ReadShorts
ctypedef unsigned short[::1] Shorts
ctypedef const int[::1] ReadInts
ctypedef int[::1] Ints
ctypedef unsigned int[::1] UInts
ctypedef long long[::1] Longs
ctypedef unsigned long long[::1] ULongs
ctypedef double[::1] Doubles
ctypedef const double[::1] ReadDoubles


# Cython would add error handling to these, which makes them too large to be inlined.
cdef extern from *:
    """
    #ifdef __GNUC__
    __attribute__((cold, noinline))
    #endif
    static int mazewalk_check_signals(void) {
        PyGILState_STATE state = PyGILState_Ensure();
        int result = PyErr_CheckSignals();
        PyGILState_Release(state);
        return result;
    }
    static inline int mazewalk_poll(long long progress) {
        return (progress & 0xFFFFF) == 0xFFFFF ? mazewalk_check_signals() : 0;
    }
    static inline int mazewalk_poll_after(long long progress, long long advance) {
        return (progress ^ (progress + advance)) >> 20 ? mazewalk_check_signals() : 0;
    }
    """
    Done poll "mazewalk_poll"(i64 progress) except -1 nogil
    Done poll_after "mazewalk_poll_after"(i64 progress, i64 advance) except -1 nogil


cdef extern from *:
    """
    #ifdef __GNUC__
    #define mazewalk_prefetch(base, at) __builtin_prefetch((void *)((size_t)(base) + (at)))
    #else
    #define mazewalk_prefetch(base, at)
    #endif
    """
    void mazewalk_prefetch(const u8 *base, i64 at) noexcept nogil


cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int mazewalk_lowest_bit(unsigned long long word) {
        unsigned long place;
        _BitScanForward64(&place, word);
        return place;
    }
    static inline int mazewalk_highest_bit(unsigned long long word) {
        unsigned long place;
        _BitScanReverse64(&place, word);
        return place;
    }
    #else
    #define mazewalk_lowest_bit(word) __builtin_ctzll(word)
    #define mazewalk_highest_bit(word) (63 ^ __builtin_clzll(word))
    #endif
    """
    i32 lowest_bit "mazewalk_lowest_bit"(u64 word) noexcept nogil
    i32 highest_bit "mazewalk_highest_bit"(u64 word) noexcept nogil


# GCC compiles such a function twice, and the loader picks the one that the processor can run.
cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 8
    #define mazewalk_vectorised __attribute__((target_clones("avx2", "default"))) void
    #else
    #define mazewalk_vectorised void
    #endif
    """
    ctypedef void Vectorised "mazewalk_vectorised"


cdef inline void prefetch(ReadBytes buffer, i64 place, i64 reach) noexcept nogil:
    mazewalk_prefetch(&buffer[0], place - reach)
    mazewalk_prefetch(&buffer[0], place + reach)


cdef inline Done fill(Bytes buffer, i32 value) except -1 nogil:
    memset(&buffer[0], value, buffer.shape[0])
    return 0


cdef inline Done copy(ReadBytes source, Bytes target) except -1 nogil:
    memcpy(&target[0], &source[0], target.shape[0])
    return 0
