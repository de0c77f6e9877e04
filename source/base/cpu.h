#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace petri {

// The vector instruction set that the kernels use now, such as "AVX2".
std::string instruction_set_name();

// The set bits in all the words. Outside a kernel std::popcount is a slow library call, since the
// baseline x86-64 CPU lacks the instruction; this uses it where it exists.
std::uint64_t count_bits(std::span<const std::uint64_t> words);

}  // namespace petri
