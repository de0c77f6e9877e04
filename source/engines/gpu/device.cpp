#include "engines/gpu/device.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#define VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL 0
#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan_raii.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "base/clock.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/os/memory.h"

namespace petri::gpu {
namespace {

using Memory = vk::MemoryPropertyFlagBits;

constexpr std::uint32_t nvidia_vendor_id = 0x10DE;
constexpr std::uint32_t binding_count = 3;
// Every device allows these.
constexpr std::uint32_t argument_bytes = 128;
constexpr std::int64_t max_workgroups_across = 65535;
constexpr std::uint64_t max_allocation_bytes = 1 << 30;

[[noreturn]] void refuse_without_driver(std::string_view cause) {
  throw DeviceError(
      fmt::format("the gpu engine needs a graphics driver with Vulkan 1.1, and {}", cause));
}

vk::raii::Context context_of(LibraryFunction vulkan) {
  if (vulkan == nullptr) refuse_without_driver("none is installed");
  return {reinterpret_cast<PFN_vkGetInstanceProcAddr>(vulkan)};
}

vk::raii::Instance make_instance(const vk::raii::Context& context) {
  const vk::ApplicationInfo program{.pApplicationName = "Petri", .apiVersion = VK_API_VERSION_1_1};
  try {
    return {context, vk::InstanceCreateInfo{.pApplicationInfo = &program}};
  } catch (const vk::IncompatibleDriverError&) {
    refuse_without_driver("none is installed");
  }
}

int merit_of(const vk::raii::PhysicalDevice& device) {
  const vk::PhysicalDeviceType type = device.getProperties().deviceType;
  if (type == vk::PhysicalDeviceType::eCpu) return 0;
  return type == vk::PhysicalDeviceType::eDiscreteGpu ? 2 : 1;
}

vk::raii::PhysicalDevice choose_device(const vk::raii::Instance& instance,
                                       std::string_view wanted_name) {
  std::vector<vk::raii::PhysicalDevice> devices;
  try {
    devices = instance.enumeratePhysicalDevices();
  } catch (const vk::InitializationFailedError&) {
    // That is how the library says that no driver has a device.
  }
  std::vector<std::string> names;
  vk::raii::PhysicalDevice* best = nullptr;
  for (vk::raii::PhysicalDevice& device : devices) {
    const vk::PhysicalDeviceProperties properties = device.getProperties();
    if (properties.apiVersion < VK_API_VERSION_1_1) continue;
    const std::string& name = names.emplace_back(properties.deviceName.data());
    const bool is_wanted =
        wanted_name.empty() ? merit_of(device) > 0 : name.find(wanted_name) != std::string::npos;
    if (is_wanted && (best == nullptr || merit_of(device) > merit_of(*best))) best = &device;
  }
  if (best != nullptr) return std::move(*best);
  if (names.empty()) refuse_without_driver("none that is installed finds a GPU");
  if (wanted_name.empty()) {
    refuse_without_driver(fmt::format("there is only a software one, which PETRI_GPU={} picks",
                                      names[0].substr(0, names[0].find(' '))));
  }
  throw DeviceError(fmt::format("PETRI_GPU is '{}', which is not in the name of any device: {}",
                                wanted_name, fmt::join(names, "; ")));
}

// A queue that cannot draw is best, since it runs beside the desktop's.
std::uint32_t choose_queue_family(const vk::raii::PhysicalDevice& device) {
  const std::vector<vk::QueueFamilyProperties> families = device.getQueueFamilyProperties();
  const auto best = std::ranges::max_element(families, {}, [](const auto& family) {
    if (!(family.queueFlags & vk::QueueFlagBits::eCompute)) return 0;
    return family.queueFlags & vk::QueueFlagBits::eGraphics ? 1 : 2;
  });
  return static_cast<std::uint32_t>(best - families.begin());
}

bool tells_memory_budget(const vk::raii::PhysicalDevice& device) {
  return std::ranges::any_of(device.enumerateDeviceExtensionProperties(), [](const auto& found) {
    return std::string_view(found.extensionName.data()) == VK_EXT_MEMORY_BUDGET_EXTENSION_NAME;
  });
}

DeviceTraits traits_of(const vk::raii::PhysicalDevice& device) {
  const vk::PhysicalDeviceProperties properties = device.getProperties();
  return {.name = properties.deviceName.data(),
          .is_software = properties.deviceType == vk::PhysicalDeviceType::eCpu,
          .uses_main_memory = properties.deviceType != vk::PhysicalDeviceType::eDiscreteGpu,
          .has_ternary_logic = properties.vendorID == nvidia_vendor_id,
          .max_buffer_bytes = std::min<std::uint64_t>(properties.limits.maxStorageBufferRange,
                                                      max_allocation_bytes)};
}

vk::raii::Device open_device(const vk::raii::PhysicalDevice& device, std::uint32_t queue_family) {
  const float priority = 0;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};
  return {device, vk::DeviceCreateInfo{.queueCreateInfoCount = 1, .pQueueCreateInfos = &queue}};
}

vk::raii::DescriptorSetLayout make_binding_layout(const vk::raii::Device& device) {
  std::array<vk::DescriptorSetLayoutBinding, binding_count> bindings;
  for (std::uint32_t at = 0; at < binding_count; ++at)
    bindings[at] = vk::DescriptorSetLayoutBinding{at, vk::DescriptorType::eStorageBuffer, 1,
                                                  vk::ShaderStageFlagBits::eCompute};
  return device.createDescriptorSetLayout(
      {.bindingCount = binding_count, .pBindings = bindings.data()});
}

vk::raii::PipelineLayout make_kernel_layout(const vk::raii::Device& device,
                                            const vk::DescriptorSetLayout& bindings) {
  const vk::PushConstantRange arguments{vk::ShaderStageFlagBits::eCompute, 0, argument_bytes};
  return device.createPipelineLayout({.setLayoutCount = 1,
                                      .pSetLayouts = &bindings,
                                      .pushConstantRangeCount = 1,
                                      .pPushConstantRanges = &arguments});
}

struct Allocation {
  vk::raii::DeviceMemory memory;
  vk::raii::Buffer buffer;
};

struct BindingSet {
  vk::raii::DescriptorPool pool;
  vk::raii::DescriptorSet set;
};

}  // namespace

struct Device::State {
  State(LibraryFunction vulkan, std::string_view wanted_name)
      : context(context_of(vulkan)), physical(choose_device(instance, wanted_name)) {}

  // Runs `work`, and throws Vulkan's errors as Petri's.
  template <typename Work>
  auto guarded(Work work) {
    if (is_lost) refuse_as_lost();
    try {
      return work();
    } catch (const vk::SystemError& error) {
      const auto result = static_cast<vk::Result>(error.code().value());
      if (result == vk::Result::eErrorOutOfDeviceMemory ||
          result == vk::Result::eErrorOutOfHostMemory) {
        throw MemoryError(fmt::format(
            "{} is out of memory; close other programs or try a smaller size", traits.name));
      }
      is_lost = true;  // Whatever else went wrong, what is on the device cannot be trusted.
      if (result != vk::Result::eErrorDeviceLost)
        throw DeviceError(fmt::format("the driver of {} failed in {}", traits.name, error.what()));
      refuse_as_lost();
    }
  }

  [[noreturn]] void refuse_as_lost() const {
    throw DeviceError(fmt::format("{} stopped working, or its driver was reset", traits.name));
  }

  // The first type with all of `needed` and `liked`, or else with `needed`: they come best first.
  std::uint32_t memory_type(std::uint32_t allowed_types, vk::MemoryPropertyFlags needed,
                            vk::MemoryPropertyFlags liked = {}) const {
    const vk::PhysicalDeviceMemoryProperties memory = physical.getMemoryProperties();
    for (const vk::MemoryPropertyFlags flags : {needed | liked, needed}) {
      for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool suits = (memory.memoryTypes[type].propertyFlags & flags) == flags;
        if (suits && (allowed_types >> type & 1) != 0) return type;
      }
    }
    throw DeviceError(fmt::format("{} has no memory that suits the gpu engine", traits.name));
  }

  Allocation allocate(std::uint64_t bytes, vk::MemoryPropertyFlags needed,
                      vk::MemoryPropertyFlags liked = {}) const {
    using Usage = vk::BufferUsageFlagBits;
    vk::raii::Buffer buffer = device.createBuffer(
        {.size = bytes,
         .usage = Usage::eStorageBuffer | Usage::eTransferSrc | Usage::eTransferDst});
    const vk::MemoryRequirements needs = buffer.getMemoryRequirements();
    vk::raii::DeviceMemory memory = device.allocateMemory(
        {.allocationSize = needs.size,
         .memoryTypeIndex = memory_type(needs.memoryTypeBits, needed, liked)});
    buffer.bindMemory(*memory, 0);
    return {std::move(memory), std::move(buffer)};
  }

  vk::raii::Pipeline compile(const Kernel& kernel) const {
    const std::span<const std::uint32_t> code = spirv_of(kernel.shader);
    const vk::raii::ShaderModule shader =
        device.createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()});
    std::vector<vk::SpecializationMapEntry> entries(kernel.constants.size());
    for (std::uint32_t id = 0; id < entries.size(); ++id)
      entries[id] = vk::SpecializationMapEntry{id, 4 * id, 4};
    const vk::SpecializationInfo constants{static_cast<std::uint32_t>(entries.size()),
                                           entries.data(), 4 * entries.size(),
                                           kernel.constants.data()};
    return device.createComputePipeline(nullptr,
                                        {.stage = {.stage = vk::ShaderStageFlagBits::eCompute,
                                                   .module = *shader,
                                                   .pName = "main",
                                                   .pSpecializationInfo = &constants},
                                         .layout = *kernel_layout});
  }

  vk::Pipeline pipeline_for(const Kernel& kernel) {
    const std::scoped_lock lock(pipelines_mutex);
    auto found = pipelines.find(kernel);
    if (found == pipelines.end()) found = pipelines.emplace(kernel, compile(kernel)).first;
    return *found->second;
  }

  vk::raii::Context context;
  vk::raii::Instance instance = make_instance(context);
  vk::raii::PhysicalDevice physical;
  DeviceTraits traits = traits_of(physical);
  bool knows_budget = tells_memory_budget(physical);
  std::uint32_t queue_family = choose_queue_family(physical);
  vk::raii::Device device = open_device(physical, queue_family);
  vk::raii::DescriptorSetLayout binding_layout = make_binding_layout(device);
  vk::raii::PipelineLayout kernel_layout = make_kernel_layout(device, *binding_layout);

  std::mutex queue_mutex;
  vk::raii::Queue queue = device.getQueue(queue_family, 0);
  std::mutex pipelines_mutex;
  std::map<Kernel, vk::raii::Pipeline> pipelines;
  std::atomic<std::uint64_t> held_bytes = 0;
  std::atomic<bool> is_lost = false;
};

Device::Device(LibraryFunction vulkan, std::string_view wanted_name) {
  try {
    state_ = std::make_unique<State>(vulkan, wanted_name);
  } catch (const vk::SystemError& error) {
    refuse_without_driver(fmt::format("the one that is installed failed in {}", error.what()));
  }
}

Device::~Device() = default;

const DeviceTraits& Device::traits() const {
  return state_->traits;
}

bool Device::is_lost() const {
  return state_->is_lost;
}

std::uint64_t Device::free_bytes() const {
  const vk::PhysicalDeviceMemoryProperties memory = state_->physical.getMemoryProperties();
  const std::uint32_t heap =
      memory.memoryTypes[state_->memory_type(~0U, Memory::eDeviceLocal)].heapIndex;
  std::uint64_t allowed_bytes = memory.memoryHeaps[heap].size;
  std::uint64_t used_bytes = state_->held_bytes;
  if (state_->knows_budget) {
    using Budget = vk::PhysicalDeviceMemoryBudgetPropertiesEXT;
    const Budget budget =
        state_->physical.getMemoryProperties2<vk::PhysicalDeviceMemoryProperties2, Budget>()
            .get<Budget>();
    allowed_bytes = budget.heapBudget[heap];
    used_bytes = budget.heapUsage[heap];
  }
  const std::uint64_t room_bytes = allowed_bytes - std::min(allowed_bytes, used_bytes);
  return traits().uses_main_memory ? std::min(room_bytes, available_memory_bytes()) : room_bytes;
}

struct Workspace::State {
  State(Device::State& shared, std::size_t scratch_words)
      : gpu(shared),
        scratch(gpu.allocate(4 * scratch_words, Memory::eDeviceLocal)),
        host_copy(gpu.allocate(4 * scratch_words, Memory::eHostVisible | Memory::eHostCoherent,
                               Memory::eHostCached)),
        exchange(static_cast<std::uint32_t*>(host_copy.memory.mapMemory(0, VK_WHOLE_SIZE)),
                 scratch_words) {}

  vk::Buffer handle_of(Buffer buffer) const { return *buffers[static_cast<int>(buffer)].buffer; }

  BindingSet bind(Buffer first, Buffer second) const {
    const vk::DescriptorPoolSize size{vk::DescriptorType::eStorageBuffer, binding_count};
    vk::raii::DescriptorPool own_pool = gpu.device.createDescriptorPool(
        {.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
         .maxSets = 1,
         .poolSizeCount = 1,
         .pPoolSizes = &size});
    vk::raii::DescriptorSet set =
        std::move(gpu.device.allocateDescriptorSets({.descriptorPool = *own_pool,
                                                     .descriptorSetCount = 1,
                                                     .pSetLayouts = &*gpu.binding_layout})[0]);
    std::uint32_t binding = 0;
    for (const vk::Buffer buffer : {handle_of(first), handle_of(second), *scratch.buffer}) {
      const vk::DescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
      gpu.device.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = *set,
                                                             .dstBinding = binding++,
                                                             .descriptorCount = 1,
                                                             .descriptorType = size.type,
                                                             .pBufferInfo = &whole},
                                      {});
    }
    return {std::move(own_pool), std::move(set)};
  }

  vk::DescriptorSet bindings_for(Buffer first, Buffer second) {
    const std::pair key(first, second);
    auto found = binding_sets.find(key);
    if (found == binding_sets.end()) found = binding_sets.emplace(key, bind(first, second)).first;
    return *found->second.set;
  }

  Device::State& gpu;
  Allocation scratch;
  Allocation host_copy;
  std::span<std::uint32_t> exchange;
  std::vector<Allocation> buffers;
  std::uint64_t buffer_bytes = 0;
  std::map<std::pair<Buffer, Buffer>, BindingSet> binding_sets;
  vk::raii::CommandPool pool = gpu.device.createCommandPool({.queueFamilyIndex = gpu.queue_family});
  vk::raii::CommandBuffer commands = std::move(
      gpu.device.allocateCommandBuffers({.commandPool = *pool, .commandBufferCount = 1})[0]);
  vk::raii::Fence done = gpu.device.createFence({});
};

Workspace::Workspace(std::shared_ptr<Device> device, std::size_t scratch_words)
    : device_(std::move(device)) {
  Device::State& gpu = *device_->state_;
  state_ = gpu.guarded([&] { return std::make_unique<State>(gpu, scratch_words); });
}

Workspace::~Workspace() {
  state_->gpu.held_bytes -= state_->buffer_bytes;
}

Workspace::Buffer Workspace::add_buffer(std::uint64_t bytes) {
  Device::State& gpu = state_->gpu;
  state_->buffers.push_back(gpu.guarded([&] { return gpu.allocate(bytes, Memory::eDeviceLocal); }));
  state_->buffer_bytes += bytes;
  gpu.held_bytes += bytes;
  return static_cast<Buffer>(state_->buffers.size() - 1);
}

std::span<std::uint32_t> Workspace::exchange() {
  return state_->exchange;
}

double Workspace::submit(const std::function<void(Commands&)>& record) {
  Device::State& gpu = state_->gpu;
  return gpu.guarded([&] {
    state_->pool.reset();
    state_->commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    Commands commands(*state_);
    commands.barrier();
    record(commands);
    state_->commands.end();

    const Stopwatch stopwatch;
    gpu.device.resetFences(*state_->done);
    {
      const std::scoped_lock lock(gpu.queue_mutex);
      gpu.queue.submit(
          vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*state_->commands},
          *state_->done);
    }
    // A device that hangs is reported as lost, so this needs no time limit.
    static_cast<void>(gpu.device.waitForFences(*state_->done, VK_TRUE, UINT64_MAX));
    return stopwatch.seconds();
  });
}

void Workspace::Commands::run(const Kernel& kernel, Buffer first, Buffer second,
                              std::span<const std::int32_t> arguments, std::int64_t invocations) {
  const vk::raii::CommandBuffer& commands = state_.commands;
  const vk::PipelineLayout layout = *state_.gpu.kernel_layout;
  commands.bindPipeline(vk::PipelineBindPoint::eCompute, state_.gpu.pipeline_for(kernel));
  commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, layout, 0,
                              state_.bindings_for(first, second), {});
  commands.pushConstants<std::int32_t>(
      layout, vk::ShaderStageFlagBits::eCompute, 0,
      {static_cast<std::uint32_t>(arguments.size()), arguments.data()});
  const std::int64_t workgroups = ceil_div(invocations, workgroup_invocations);
  const std::int64_t down = ceil_div(workgroups, max_workgroups_across);
  commands.dispatch(ceil_div(workgroups, down), down, 1);
}

void Workspace::Commands::copy(Buffer from, Buffer to, const Copy& part) {
  state_.commands.copyBuffer(state_.handle_of(from), state_.handle_of(to),
                             vk::BufferCopy{part.from_byte, part.to_byte, part.bytes});
}

void Workspace::Commands::zero(Buffer buffer, std::uint64_t first_byte, std::uint64_t bytes) {
  state_.commands.fillBuffer(state_.handle_of(buffer), first_byte, bytes, 0);
}

void Workspace::Commands::barrier() {
  using Access = vk::AccessFlagBits;
  using Stage = vk::PipelineStageFlagBits;
  const vk::PipelineStageFlags stages = Stage::eComputeShader | Stage::eTransfer;
  const vk::AccessFlags writes = Access::eShaderWrite | Access::eTransferWrite;
  state_.commands.pipelineBarrier(
      stages, stages, {},
      vk::MemoryBarrier{.srcAccessMask = writes,
                        .dstAccessMask = writes | Access::eShaderRead | Access::eTransferRead},
      {}, {});
}

void Workspace::Commands::zero_scratch(std::size_t words) {
  state_.commands.fillBuffer(*state_.scratch.buffer, 0, 4 * words, 0);
  barrier();
}

void Workspace::Commands::send_scratch(std::size_t words) {
  state_.commands.copyBuffer(*state_.host_copy.buffer, *state_.scratch.buffer,
                             vk::BufferCopy{0, 0, 4 * words});
  barrier();
}

void Workspace::Commands::fetch_scratch(std::size_t words) {
  barrier();
  state_.commands.copyBuffer(*state_.scratch.buffer, *state_.host_copy.buffer,
                             vk::BufferCopy{0, 0, 4 * words});
  state_.commands.pipelineBarrier(
      vk::PipelineStageFlagBits::eTransfer, vk::PipelineStageFlagBits::eHost, {},
      vk::MemoryBarrier{.srcAccessMask = vk::AccessFlagBits::eTransferWrite,
                        .dstAccessMask = vk::AccessFlagBits::eHostRead},
      {}, {});
}

}  // namespace petri::gpu
