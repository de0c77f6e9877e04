#include "base/os/vulkan_library.h"

#include "base/os/windows/win32.h"

namespace petri {

LibraryFunction load_vulkan_library() {
  // Not from the current folder, which may be wherever a pattern was downloaded to.
  HMODULE library = LoadLibraryExW(L"vulkan-1.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (library == nullptr) return nullptr;
  return reinterpret_cast<LibraryFunction>(GetProcAddress(library, "vkGetInstanceProcAddr"));
}

}  // namespace petri
