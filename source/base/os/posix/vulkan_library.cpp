#include "base/os/vulkan_library.h"

#include <dlfcn.h>

namespace petri {

LibraryFunction load_vulkan_library() {
  void* const library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return nullptr;
  return reinterpret_cast<LibraryFunction>(dlsym(library, "vkGetInstanceProcAddr"));
}

}  // namespace petri
