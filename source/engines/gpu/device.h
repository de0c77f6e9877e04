#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/os/vulkan_library.h"
#include "engines/gpu/shaders.h"

// As much of Vulkan as the engine needs, with none of its types. Whatever fails here throws a
// MemoryError if the device is full, and otherwise a DeviceError.
namespace petri::gpu {

struct DeviceTraits {
  std::string name;
  bool is_software = false;
  bool uses_main_memory = false;
  bool has_ternary_logic = false;  // See circuits.glsl.
  std::uint64_t max_buffer_bytes = 0;
};

// A GPU, and the kernels that have been compiled for it. Any number of threads may share one.
class Device {
 public:
  // The best device whose name contains `wanted_name`; if that is empty, the best real GPU.
  // `vulkan` is what load_vulkan_library gave.
  Device(LibraryFunction vulkan, std::string_view wanted_name);
  ~Device();

  const DeviceTraits& traits() const;
  std::uint64_t free_bytes() const;
  // If so, so is everything that was on it.
  bool is_lost() const;

 private:
  friend class Workspace;
  struct State;
  std::unique_ptr<State> state_;
};

// A shader, with the values of its specialisation constants in the order of their ids.
struct Kernel {
  Shader shader;
  std::vector<std::uint32_t> constants;

  friend bool operator<(const Kernel& a, const Kernel& b) {
    return std::tie(a.shader, a.constants) < std::tie(b.shader, b.constants);
  }
};

// One engine's buffers on a device, and the way to have work done on them. Kernels take and leave
// small data in a scratch buffer, which is copied from and to `exchange()` in main memory.
class Workspace {
 public:
  enum class Buffer : int {};
  struct Copy {
    std::uint64_t from_byte, to_byte, bytes;
  };
  // Kernels and copies between two barriers may run in any order, or at once.
  class Commands;

  Workspace(std::shared_ptr<Device> device, std::size_t scratch_words);
  ~Workspace();

  const DeviceTraits& traits() const { return device_->traits(); }
  // Its contents are undefined.
  Buffer add_buffer(std::uint64_t bytes);
  std::span<std::uint32_t> exchange();

  // Does the commands that `record` gives, after all earlier ones, and waits for them. Returns the
  // seconds that the device took.
  double submit(const std::function<void(Commands&)>& record);

 private:
  struct State;
  std::shared_ptr<Device> device_;
  std::unique_ptr<State> state_;
};

class Workspace::Commands {
 public:
  // Runs at least `invocations`, with the buffers at bindings 0 and 1 and the scratch at 2.
  void run(const Kernel& kernel, Buffer first, Buffer second,
           std::span<const std::int32_t> arguments, std::int64_t invocations);
  void copy(Buffer from, Buffer to, const Copy& part);
  void zero(Buffer buffer, std::uint64_t first_byte, std::uint64_t bytes);
  void barrier();

  // These three include the barrier that parts them from the kernels.
  void zero_scratch(std::size_t words);
  void send_scratch(std::size_t words);
  void fetch_scratch(std::size_t words);

 private:
  friend class Workspace;
  explicit Commands(State& state) : state_(state) {}

  State& state_;
};

}  // namespace petri::gpu
