#pragma once

namespace petri {

using LibraryFunction = void (*)();

// Loads the system's Vulkan library for good, and gives its vkGetInstanceProcAddr. Null if there is
// no such library. A browser has no definition of this.
LibraryFunction load_vulkan_library();

}  // namespace petri
