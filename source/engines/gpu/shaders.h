#pragma once

#include <cstdint>
#include <span>

namespace petri::gpu {

// One for each .comp file in shaders/. CMake compiles those and defines spirv_of.
enum class Shader { Count, Fill, Paste, Read, Seam, Shade, Step, Survey, Toggle };

inline constexpr int workgroup_invocations = 64;

std::span<const std::uint32_t> spirv_of(Shader shader);

}  // namespace petri::gpu
