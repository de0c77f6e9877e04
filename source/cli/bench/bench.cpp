#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/cpu.h"
#include "cli/bench/bench.h"
#include "cli/bench/report.h"
#include "cli/subcommands.h"
#include "engines/packed/packed_engine.h"

namespace petri {
namespace {

constexpr double usual_density = 0.37;
// Fixed, so that checksums can be compared between machines.
constexpr std::uint64_t usual_seed = 1;
// Larger than the caches of most CPUs, and quick to copy.
constexpr std::size_t large_copy_bytes = 64 << 20;

std::vector<CellSize> bench_sizes(const BoardArguments& arguments) {
  if (arguments.size) return {*arguments.size};
  if (arguments.rule && arguments.rule->topology.is_bounded())
    return {arguments.rule->topology.size};
  // Chaos is the worst case of an engine that is made for the plane.
  if (arguments.engine && (*arguments.engine)->filled_board_bytes == nullptr) return {{256, 256}};
  if (arguments.is_on_device()) return {{4096, 4096}, {16384, 16384}, {65536, 65536}};
  return {{512, 512}, {2048, 2048}, {4096, 4096}, {16384, 16384}};
}

std::vector<const EngineType*> bench_engines(const BoardArguments& arguments, CellSize size) {
  if (arguments.engine) return {*arguments.engine};
  // Beyond this size the byte grid takes minutes, so the engine that would be chosen stands alone.
  if (size.area() > 4096.0 * 4096) return {&auto_engine};
  std::vector<const EngineType*> for_boards;
  for (const EngineType* const type : engine_types) {
    // No driver is loaded unasked.
    if (type != &auto_engine && type->filled_board_bytes != nullptr && type->device == nullptr)
      for_boards.push_back(type);
  }
  return for_boards;
}

std::vector<Workers> bench_workers(const BoardArguments& arguments) {
  if (arguments.threads) return {Workers(*arguments.threads)};
  if (arguments.is_on_device()) return {Workers(1)};
  const Workers every_core(0);
  if (every_core.threads() == 1) return {every_core};
  return {Workers(1), every_core};
}

class Bench {
 public:
  Bench(const BenchArguments& arguments, const BenchStage& stage)
      : arguments_(arguments.board),
        stage_(stage),
        sizes_(bench_sizes(arguments_)),
        report_{.cpu = cpu_name(),
                .instruction_set = instruction_set_name(),
                .rule = arguments_.rule ? arguments_.rule->rule.name() : Rule().name(),
                .soup = Soup(arguments_.density.value_or(usual_density),
                             arguments_.seed.value_or(usual_seed)),
                .generations = arguments.generations.value_or(bench_generations)} {
    arguments_.density = report_.soup.density();
    arguments_.seed = report_.soup.seed();
    if (arguments_.is_on_device()) report_.device = (*arguments_.engine)->device().name;
  }

  BenchReport measure() {
    const std::vector<Workers> pools = bench_workers(arguments_);
    for (const CellSize size : sizes_)
      stages_ += bench_engines(arguments_, size).size() * pools.size();
    for (const CellSize size : sizes_) {
      const NewBoard board = BoardRequest(arguments_).in_window(size);
      for (const EngineType* const type : bench_engines(arguments_, size)) {
        for (const Workers& workers : pools) {
          if (!try_case(board, size, {type, workers, arguments_.memory_bytes.value_or(0)})) break;
        }
      }
    }
    if (report_.rows.empty()) throw Error(report_.left_out.front());
    measure_references();
    return report_;
  }

 private:
  Checkpoint next_stage(const std::string& name) {
    const auto from = static_cast<double>(stages_begun_++);
    return stage_(name, from / static_cast<double>(stages_),
                  (from + 1) / static_cast<double>(stages_));
  }

  // A case that the user did not name in full may be left out, and the table goes on.
  bool try_case(const NewBoard& board, CellSize size, const EngineOptions& options) {
    const std::string name = fmt::format("{}x{}", size.width, size.height);
    if (would_overrun(size, options.type)) {
      leave_out(fmt::format("{} would take too long here; ask for it with --size", name));
      return false;
    }
    try {
      const SoupTiming timing = time_engine(board, options, report_.generations, next_stage(name));
      report_.rows.push_back({size, options.workers.threads(), timing,
                              limit_of(timing.engine, size, options.workers)});
      return true;
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      leave_out(text_for_terminal(error));
      return false;
    }
  }

  // Keeps the table under 30 seconds on a slow machine or rule. An engine's last row predicts its
  // next, and for `auto` the last row of all does.
  bool would_overrun(CellSize size, const EngineType* type) const {
    if (sizes_.size() == 1) return false;
    const auto like = std::find_if(
        report_.rows.rbegin(), report_.rows.rend(),
        [&](const auto& row) { return type == &auto_engine || row.timing.engine == type->name; });
    if (like == report_.rows.rend()) return false;
    return age_.seconds() +
               2 * size.area() * report_.generations.to_double() / like->updates_per_second() >
           22;
  }

  void leave_out(const std::string& reason) {
    if (std::ranges::count(report_.left_out, reason) == 0) report_.left_out.push_back(reason);
  }

  // Measured right after its case, so that both meet the same load and clock speed.
  std::optional<double> limit_of(std::string_view engine, CellSize size,
                                 const Workers& workers) const {
    const EngineType::Bottleneck bottleneck = find_engine(engine)->bottleneck;
    if (bottleneck == EngineType::Bottleneck::VectorLogic && report_.rule == Rule().name()) {
      return packed::limits().in_registers * workers.threads();
    }
    if (bottleneck != EngineType::Bottleneck::MemoryCopy) return std::nullopt;
    // A generation reads and writes each cell once, as a copy of the board does.
    const double bytes = std::min<double>(size.area(), large_copy_bytes);
    return copied_bytes_per_second(static_cast<std::size_t>(bytes), workers);
  }

  void measure_references() {
    const Soup soup(usual_density, usual_seed);
    const CellSize size{512, 512};
    const Checkpoint checkpoint = next_stage("references");
    report_.naive = {size, 1, time_naive_loop(size, soup, checkpoint)};
    report_.copied_bytes_per_second = copied_bytes_per_second(large_copy_bytes, Workers(1));
    report_.packed_limits = packed::limits();
    report_.frame = time_frame(soup, checkpoint);
  }

  Stopwatch age_;
  BoardArguments arguments_;
  const BenchStage& stage_;
  std::size_t stages_ = 1;
  std::size_t stages_begun_ = 0;
  std::vector<CellSize> sizes_;
  BenchReport report_;
};

}  // namespace

BenchReport measure_machine(const BenchArguments& arguments, const BenchStage& stage) {
  return Bench(arguments, stage).measure();
}

void execute(const BenchArguments& arguments, Console& console) {
  const BenchReport report = measure_machine(
      arguments, [&](const std::string& name, double, double) { return console.working(name); });
  console.warn(report.left_out);
  console.print(arguments.json ? bench_json(report) : bench_table(report));
}

}  // namespace petri
