#ifdef PETRI_HAS_GPU

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <vulkan/vulkan_core.h>

#include <string_view>

#include "engine_suite.h"
#include "engines/gpu/gpu_engine.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/gpu.h"

namespace petri {
namespace {

// The real driver, behind an entry point that lets a test make it small, full, broken or of another
// make. Vulkan's functions carry no context, so this is static.
struct TamperedDriver {
  static inline std::uint32_t max_buffer_bytes;
  static inline bool poses_as_nvidia;
  static inline VkResult instance_result, allocation_result, submission_result;

  static std::shared_ptr<gpu::Device> open(std::uint32_t buffer_limit_bytes = 128 << 20,
                                           bool as_nvidia = false) {
    poses_as_nvidia = as_nvidia;
    max_buffer_bytes = buffer_limit_bytes;
    allocation_result = submission_result = VK_SUCCESS;
    return std::make_shared<gpu::Device>(reinterpret_cast<LibraryFunction>(instance_function),
                                         std::getenv("PETRI_GPU"));
  }

 private:
  static inline PFN_vkCreateInstance real_create;
  static inline PFN_vkGetPhysicalDeviceProperties real_properties;
  static inline PFN_vkGetDeviceProcAddr real_device_function;
  static inline PFN_vkAllocateMemory real_allocate;
  static inline PFN_vkQueueSubmit real_submit;

  template <typename Function>
  static PFN_vkVoidFunction replace(PFN_vkVoidFunction found, Function& real, Function stand_in) {
    real = reinterpret_cast<Function>(found);
    return reinterpret_cast<PFN_vkVoidFunction>(stand_in);
  }

  static PFN_vkVoidFunction instance_function(VkInstance instance, const char* text) {
    static const auto vulkan = reinterpret_cast<PFN_vkGetInstanceProcAddr>(load_vulkan_library());
    if (vulkan == nullptr) throw Error("Vulkan is not installed");
    const PFN_vkVoidFunction found = vulkan(instance, text);
    const std::string_view name = text;
    if (found == nullptr) return found;
    if (name == "vkCreateInstance") return replace(found, real_create, create);
    if (name == "vkGetPhysicalDeviceProperties") return replace(found, real_properties, properties);
    if (name == "vkGetDeviceProcAddr") return replace(found, real_device_function, device_function);
    return found;
  }

  static PFN_vkVoidFunction device_function(VkDevice device, const char* text) {
    const PFN_vkVoidFunction found = real_device_function(device, text);
    const std::string_view name = text;
    if (name == "vkAllocateMemory") return replace(found, real_allocate, allocate);
    if (name == "vkQueueSubmit") return replace(found, real_submit, submit);
    if (name == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(device_function);
    return found;
  }

  static VkResult create(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
    if (instance_result != VK_SUCCESS) return std::exchange(instance_result, VK_SUCCESS);
    return real_create(info, allocator, instance);
  }

  static void properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* found) {
    real_properties(device, found);
    found->limits.maxStorageBufferRange = max_buffer_bytes;
    if (!poses_as_nvidia) return;
    found->vendorID = 0x10DE;
    found->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  }

  static VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                           const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    if (allocation_result != VK_SUCCESS) return allocation_result;
    return real_allocate(device, info, allocator, memory);
  }

  static VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* work,
                         VkFence fence) {
    if (submission_result != VK_SUCCESS) return submission_result;
    return real_submit(queue, count, work, fence);
  }
};

class Gpu : public testing::Test {
 protected:
  void SetUp() override {
    if (const auto obstacle = prepare_gpu_tests()) GTEST_SKIP() << *obstacle;
  }

  static std::unique_ptr<Engine> engine_on(const std::shared_ptr<gpu::Device>& device,
                                           const World& world) {
    auto engine = gpu::make_engine_on(device, {world.rule, world.topology, world.generation});
    engine->paste(world.cells, Blend::Or);
    return engine;
  }

  static World packed_after(const World& world, int generations) {
    return advanced(world, generations, {&packed_engine});
  }
};

using testing::AllOf;
using testing::HasSubstr;

TEST_F(Gpu, EveryWidthAroundTheEndOfAStripIsExact) {
  for (const int width : {5, 7, 8, 9, 104, 105, 111, 112, 113, 119, 120, 121, 224, 225}) {
    for (const char edges : {'T', 'P'}) {
      const World world = soup_world(fmt::format("B3/S23:{}{},35", edges, width));
      EXPECT_EQ(advanced(world, 17, {&gpu_engine}), packed_after(world, 17));
    }
  }
}

TEST_F(Gpu, TheKernelsForRealGpusAreExactToo) {
  const auto device = TamperedDriver::open(128 << 20, true);
  ASSERT_TRUE(device->traits().has_ternary_logic);
  for (const char* name : {"B3/S23:T230,61", "B3/S23:P230,62", "B3678/S34678:T230,63"}) {
    const World world = soup_world(name);
    const auto engine = engine_on(device, world);
    engine->advance(17, {});
    expect_holds(*engine, packed_after(world, 17));
  }
}

// A row takes 80 bytes here, so a band is 64 rows, and the last is shorter than the ghosts.
TEST_F(Gpu, ABoardThatIsSplitAmongBuffersActsAsOne) {
  const auto device = TamperedDriver::open(100 * 80);
  for (const char* name : {"B3/S23:T300,195", "B3/S23:P300,195"}) {
    SCOPED_TRACE(name);
    World world = empty_world(name);
    const auto engine = engine_on(device, world);
    engine->fill(Soup(0.37, 5), {});
    world.cells = Soup(0.37, 5).pattern(world.topology.rect());
    expect_holds(*engine, world);

    const Pattern added = Soup(0.5, 6).pattern({-101, -70, 150, 165});
    const CellRect cleared{-7, -40, 130, 100};
    engine->paste(added, Blend::Xor);
    engine->clear(cleared);
    world.cells = blended(world.cells, added, Blend::Xor);
    world.cells = blended(world.cells, cropped(world.cells, cleared), Blend::Erase);
    engine->advance(25, {});
    world = packed_after(world, 25);
    expect_holds(*engine, world);

    const auto packed = make_engine(world, {&packed_engine});
    for (const int shrink : {0, 3, 7}) {
      const Viewport viewport{world.topology.origin(), 300, 200, shrink};
      std::vector<std::uint8_t> texels(viewport.texel_count());
      std::vector<std::uint8_t> expected = texels;
      engine->sample(viewport, texels);
      packed->sample(viewport, expected);
      EXPECT_TRUE(texels == expected) << "shrink " << shrink;
    }
  }
}

// On a software driver its first pass takes several submissions, and so does reading it.
TEST_F(Gpu, ALargeBoardGoesOnFromTheMiddleOfAPassUnlessItIsEdited) {
  const World empty = empty_world("B3/S23:T70000,600");
  const auto engine = make_engine(empty, Soup(0.37, 3), {&gpu_engine});
  const auto packed = make_engine(empty, Soup(0.37, 3), {&packed_engine});
  const auto submit_once = [&] {
    engine->advance(8, Checkpoint([calls = 0](double) mutable { return ++calls == 1; }));
  };
  submit_once();
  packed->advance(engine->generation(), {});
  const Pattern glider = south_east_glider().translated({0, -295});
  for (Engine* const each : {engine.get(), packed.get()}) each->paste(glider, Blend::Xor);
  packed->advance(8, {});
  for (int call = 0; call < 100 && engine->generation() < packed->generation(); ++call)
    submit_once();
  EXPECT_TRUE(engine->snapshot() == packed->snapshot());
  EXPECT_EQ(engine->stats().population, packed->stats().population);
}

TEST_F(Gpu, ItsPartsHoldEveryCellAndLeaveOutEmptySpace) {
  World world = empty_world("B3/S23:P9000,5000");
  for (const CellPoint corner : {CellPoint{-2, -2}, {-4500, 2497}, {3967, -1985}})
    world.cells = blended(world.cells, south_east_glider().translated(corner), Blend::Or);
  const auto engine = make_engine(world, {&gpu_engine});
  Pattern found;
  for (const CellRect& part : engine->parts())
    found = blended(found, engine->copy(part), Blend::Xor);
  EXPECT_EQ(found, world.cells);
  EXPECT_LE(engine->parts().size(), 9U);
}

TEST_F(Gpu, AMissingDriverIsNamedAsTheCause) {
  const auto says_so = AllOf(HasSubstr("driver with Vulkan"), HasSubstr("none is installed"));
  EXPECT_THAT([] { gpu::Device(nullptr, ""); }, testing::ThrowsMessage<DeviceError>(says_so));
  TamperedDriver::instance_result = VK_ERROR_INCOMPATIBLE_DRIVER;
  EXPECT_THAT([] { TamperedDriver::open(); }, testing::ThrowsMessage<DeviceError>(says_so));
}

TEST_F(Gpu, ANameThatMatchesNoDeviceListsThoseThatThereAre) {
  EXPECT_THAT(error_from([] { gpu::Device(load_vulkan_library(), "Voodoo"); }),
              AllOf(HasSubstr("PETRI_GPU is 'Voodoo'"), HasSubstr(gpu_engine.device().name)));
}

TEST_F(Gpu, ASoftwareDriverIsNeverChosenUnlessItIsNamed) {
  try {
    EXPECT_FALSE(gpu::Device(load_vulkan_library(), "").traits().is_software);
  } catch (const DeviceError& error) {
    EXPECT_THAT(error.what(), HasSubstr("only a software one"));
  }
}

TEST_F(Gpu, AFullDeviceRefusesANewBoardAndKeepsTheOldOne) {
  const auto device = TamperedDriver::open();
  const World world = soup_world("B3/S23:T50,50");
  const auto engine = engine_on(device, world);
  TamperedDriver::allocation_result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  EXPECT_THAT([&] { engine_on(device, world); },
              testing::ThrowsMessage<MemoryError>(HasSubstr("is out of memory")));
  engine->advance(8, {});
  expect_holds(*engine, expected_after(world, 8));
}

TEST_F(Gpu, ABoardIsRefusedWithTheFiguresIfItCannotFit) {
  const auto device = TamperedDriver::open(1000);
  EXPECT_THAT(error_from([&] { engine_on(device, empty_world("B3/S23:T9000000,9000000")); }),
              AllOf(HasSubstr("needs 21"), HasSubstr("TiB and " + device->traits().name)));
  EXPECT_THAT(error_from([&] { engine_on(device, empty_world("B3/S23:T5000,100")); }),
              HasSubstr("too wide"));
  EXPECT_THAT(error_from([] {
                make_engine(empty_world("B3/S23:T900,900"), {&gpu_engine, {}, 99});
              }),
              HasSubstr("memory budget"));
}

TEST_F(Gpu, ALostDeviceSaysSoFromThenOn) {
  const auto device = TamperedDriver::open();
  const auto engine = engine_on(device, soup_world("B3/S23:T50,50"));
  engine->advance(8, {});
  EXPECT_FALSE(engine->has_lost_cells());
  const auto says_so = testing::ThrowsMessage<DeviceError>(HasSubstr("stopped working"));
  TamperedDriver::submission_result = VK_ERROR_DEVICE_LOST;
  EXPECT_THAT([&] { engine->advance(8, {}); }, says_so);
  EXPECT_EQ(engine->generation(), 8);
  TamperedDriver::submission_result = VK_SUCCESS;
  EXPECT_THAT([&] { engine->snapshot(); }, says_so);
  EXPECT_TRUE(engine->has_lost_cells());
}

}  // namespace
}  // namespace petri

#endif
