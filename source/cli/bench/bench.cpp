#include <fmt/core.h>

#include <algorithm>

#include "base/cpu.h"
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
  if (arguments.engine == EngineKind::HashLife) return {{256, 256}};  // Chaos is its worst case.
  return {{512, 512}, {2048, 2048}, {4096, 4096}, {16384, 16384}};
}

std::vector<EngineKind> bench_engines(const BoardArguments& arguments, CellSize size) {
  if (arguments.engine) return {*arguments.engine};
  // Beyond this size the byte grid takes minutes, so the engine that would be chosen stands alone.
  if (size.area() > 4096.0 * 4096) return {EngineKind::Auto};
  return {EngineKind::Byte, EngineKind::Packed};
}

std::vector<Workers> bench_workers(const BoardArguments& arguments) {
  if (arguments.threads) return {Workers(*arguments.threads)};
  const Workers every_core(0);
  if (every_core.threads() == 1) return {every_core};
  return {Workers(1), every_core};
}

class Bench {
 public:
  Bench(BoardArguments arguments, Console& console)
      : arguments_(std::move(arguments)),
        console_(console),
        sizes_(bench_sizes(arguments_)),
        report_{.cpu = cpu_name(),
                .instruction_set = instruction_set_name(),
                .rule = arguments_.rule ? arguments_.rule->rule.name() : Rule().name(),
                .soup = Soup(arguments_.density.value_or(usual_density),
                             arguments_.seed.value_or(usual_seed))} {
    arguments_.density = report_.soup.density();
    arguments_.seed = report_.soup.seed();
  }

  BenchReport measure() {
    const std::vector<Workers> pools = bench_workers(arguments_);
    for (const CellSize size : sizes_) {
      const StartingBoard board = BoardRequest(arguments_).in_window(size);
      for (const EngineKind kind : bench_engines(arguments_, size)) {
        for (const Workers& workers : pools) {
          if (!try_case(board, size, {kind, workers, arguments_.memory_bytes.value_or(0)})) break;
        }
      }
    }
    if (report_.rows.empty()) throw Error(left_out_.front());
    console_.warn(left_out_);
    measure_references();
    return report_;
  }

 private:
  // A case that the user did not name in full may be left out, and the table goes on.
  bool try_case(const StartingBoard& board, CellSize size, const EngineOptions& options) {
    const std::string name = fmt::format("{}x{}", size.width, size.height);
    if (would_overrun(size, options.kind)) {
      leave_out(fmt::format("{} would take too long here; ask for it with --size", name));
      return false;
    }
    try {
      const SoupTiming timing = time_engine(board, options, console_.working(name));
      report_.rows.push_back({size, options.workers.threads(), timing,
                              limit_of(timing.engine, size, options.workers)});
      return true;
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      leave_out(error.what());
      return false;
    }
  }

  // Keeps the table under 30 seconds on a slow machine or rule. Rows of the byte grid, the slower
  // engine, predict its next; the last row predicts any other.
  bool would_overrun(CellSize size, EngineKind kind) const {
    if (sizes_.size() == 1) return false;
    const auto like = std::find_if(
        report_.rows.rbegin(), report_.rows.rend(),
        [&](const auto& row) { return kind != EngineKind::Byte || row.timing.engine == "byte"; });
    if (like == report_.rows.rend()) return false;
    return age_.seconds() + 2 * size.area() * bench_generations / like->updates_per_second() > 22;
  }

  void leave_out(const std::string& reason) {
    if (std::ranges::find(left_out_, reason) == left_out_.end()) left_out_.push_back(reason);
  }

  // Measured right after its case, so that both meet the same load and clock speed.
  std::optional<double> limit_of(std::string_view engine, CellSize size,
                                 const Workers& workers) const {
    if (engine == "packed" && report_.rule == Rule().name()) {
      return packed_limit_updates_per_second() * workers.threads();
    }
    if (engine != "byte") return std::nullopt;
    // A generation reads and writes each cell once, as a copy of the board does.
    const double bytes = std::min<double>(size.area(), large_copy_bytes);
    return copied_bytes_per_second(static_cast<std::size_t>(bytes), workers);
  }

  void measure_references() {
    const Soup soup(usual_density, usual_seed);
    const CellSize size{512, 512};
    const Checkpoint checkpoint = console_.working("references");
    report_.naive = {size, 1, time_naive_loop(size, soup, checkpoint)};
    report_.copied_bytes_per_second = copied_bytes_per_second(large_copy_bytes, Workers(1));
    report_.packed_limit_updates_per_second = packed_limit_updates_per_second();
    report_.frame = time_frame(soup, checkpoint);
  }

  Stopwatch age_;
  BoardArguments arguments_;
  Console& console_;
  std::vector<CellSize> sizes_;
  BenchReport report_;
  std::vector<std::string> left_out_;
};

}  // namespace

void execute(const BenchArguments& arguments, Console& console) {
  const BenchReport report = Bench(arguments.board, console).measure();
  console.print(arguments.json ? bench_json(report) : bench_table(report));
}

}  // namespace petri
