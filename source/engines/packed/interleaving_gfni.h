#pragma once

#include <hwy/highway.h>  // It brings the intrinsics.

#include <array>
#include <cstdint>

// A short cut for interleaving-inl.h, which takes three operations a vector in place of twelve. It
// needs two extensions of AVX-512 that its first CPUs lack, and that Highway has no names for.
//
// GFNI transposes the 8x8 bits of each word. So a line's 128 bytes are sorted into 16 such
// matrices, which are transposed, and then the bytes are sorted again.
namespace petri::packed::gfni {

inline bool is_supported() {
  return __builtin_cpu_supports("gfni") && __builtin_cpu_supports("avx512vbmi");
}

// Where each byte comes from.
struct Shuffle {
  std::array<std::uint8_t, 128> before, after;
};

// Matrix m has the cells x = 128 * (m / 2) + 16 * row + 8 * (m % 2) + column.
constexpr int plain_byte(int matrix, int row) {
  return matrix / 2 * 16 + row * 2 + matrix % 2;
}

constexpr int interleaved_byte(int matrix, int column) {
  const int word = matrix % 2 * 8 + column;
  return word % 2 * 64 + word / 2 * 8 + matrix / 2;
}

constexpr Shuffle shuffle_between(int (*source_byte)(int, int), int (*target_byte)(int, int)) {
  Shuffle order{};
  for (int at = 0; at < 128; ++at) {
    // The instruction reads a matrix from its last byte to its first.
    order.before[at] = source_byte(at / 8, 7 - at % 8);
    order.after[target_byte(at / 8, at % 8)] = at;
  }
  return order;
}

inline constexpr Shuffle interleaving = shuffle_between(plain_byte, interleaved_byte);
inline constexpr Shuffle making_plain = shuffle_between(interleaved_byte, plain_byte);

[[gnu::target("avx512f,avx512bw,avx512vbmi,gfni")]] inline void shuffle(
    const Shuffle& order, const std::uint8_t* from, int from_stride_bytes, std::uint8_t* to,
    int to_stride_bytes, int lines) {
  const __m512i identity = _mm512_set1_epi64(static_cast<std::int64_t>(0x8040201008040201U));
  const __m512i low_before = _mm512_loadu_si512(&order.before[0]);
  const __m512i high_before = _mm512_loadu_si512(&order.before[64]);
  const __m512i low_after = _mm512_loadu_si512(&order.after[0]);
  const __m512i high_after = _mm512_loadu_si512(&order.after[64]);
  for (; lines > 0; --lines, from += from_stride_bytes, to += to_stride_bytes) {
    const __m512i a = _mm512_loadu_si512(from);
    const __m512i b = _mm512_loadu_si512(from + 64);
    const __m512i c =
        _mm512_gf2p8affine_epi64_epi8(identity, _mm512_permutex2var_epi8(a, low_before, b), 0);
    const __m512i d =
        _mm512_gf2p8affine_epi64_epi8(identity, _mm512_permutex2var_epi8(a, high_before, b), 0);
    _mm512_storeu_si512(to, _mm512_permutex2var_epi8(c, low_after, d));
    _mm512_storeu_si512(to + 64, _mm512_permutex2var_epi8(c, high_after, d));
  }
}

}  // namespace petri::packed::gfni
