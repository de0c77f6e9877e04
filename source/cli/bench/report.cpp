#include "cli/bench/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "cli/json.h"

namespace petri {
namespace {

std::string checksum_text(const BenchRow& row) {
  return fmt::format("{:016x}", row.timing.checksum);
}

std::string table_line(const std::vector<std::string>& cells) {
  return fmt::format("{:<8} {:>11} {:>7} {:>9} {:>10} {:>9} {:>5}  {}\n", cells[0], cells[1],
                     cells[2], cells[3], cells[4], cells[5], cells[6], cells[7]);
}

std::vector<std::string> table_cells(const BenchRow& row) {
  const std::optional<double> share = row.share_of_limit();
  const double speed = row.generations_per_second();
  return {std::string(row.timing.engine),
          fmt::format("{}x{}", row.size.width, row.size.height),
          std::to_string(row.threads),
          fmt::format("{:.2f} G", row.updates_per_second() / 1e9),
          speed < 100 ? fmt::format("{:.1f}", speed) : format_count(BigCount::from_double(speed)),
          format_bytes(static_cast<double>(row.timing.memory_bytes)),
          share ? fmt::format("{:.0f}%", *share * 100) : "-",
          checksum_text(row).substr(0, 12)};
}

Json row_json(const BenchRow& row) {
  return Json::object({{"engine", row.timing.engine},
                       {"width", row.size.width},
                       {"height", row.size.height},
                       {"threads", row.threads},
                       {"updates_per_second", row.updates_per_second()},
                       {"generations_per_second", row.generations_per_second()},
                       {"memory_bytes", row.timing.memory_bytes},
                       {"share_of_limit", row.share_of_limit()},
                       {"checksum", checksum_text(row)}});
}

}  // namespace

std::vector<std::string> bench_notes(const BenchReport& report) {
  const std::string device = report.device ? *report.device + ", beside " : "";
  return {fmt::format("{}{}, {}", device, report.cpu, report.instruction_set),
          fmt::format("{}, density {}, seed {}, the first {} generations", report.rule,
                      report.soup.density(), report.soup.seed(), format_count(report.generations))};
}

std::vector<std::vector<std::string>> bench_columns(const BenchReport& report) {
  std::vector<std::vector<std::string>> rows{
      {"engine", "size", "threads", "updates/s", "gens/s", "memory", "limit", "checksum"}};
  for (const BenchRow& row : report.rows) rows.push_back(table_cells(row));
  return rows;
}

std::string bench_table(const BenchReport& report) {
  std::string text = fmt::format("{}\n\n", fmt::join(bench_notes(report), "\n"));
  for (const std::vector<std::string>& cells : bench_columns(report)) text += table_line(cells);
  const FrameTiming& frame = report.frame;
  text += "\nBeside these, on one thread and with B3/S23 on a torus:\n" +
          table_line(table_cells(report.naive));
  text += fmt::format("memory copy      {:.1f} GB/s\n", report.copied_bytes_per_second / 1e9);
  text += fmt::format("packed limit     {:.0f} G updates/s, or {:.0f} G with loads and stores\n",
                      report.packed_limits.in_registers / 1e9, report.packed_limits.in_cache / 1e9);
  text += fmt::format("{}x{} frame  {:.2f} ms to paint, {:.1f} times the {:.2f} ms to copy it\n",
                      FrameTiming::size.width, FrameTiming::size.height, frame.paint_seconds * 1e3,
                      frame.paint_seconds / frame.copy_seconds, frame.copy_seconds * 1e3);
  return text;
}

std::string bench_json(const BenchReport& report) {
  std::vector<Json> cases;
  cases.reserve(report.rows.size());
  for (const BenchRow& row : report.rows) cases.push_back(row_json(row));
  const Json frame = Json::object({{"width", FrameTiming::size.width},
                                   {"height", FrameTiming::size.height},
                                   {"paint_seconds", report.frame.paint_seconds},
                                   {"richest_paint_seconds", report.frame.richest_paint_seconds},
                                   {"copy_seconds", report.frame.copy_seconds}});
  const Json json =
      Json::object({{"cpu", report.cpu},
                    {"instruction_set", report.instruction_set},
                    {"device", report.device},
                    {"rule", report.rule},
                    {"density", report.soup.density()},
                    {"seed", report.soup.seed()},
                    {"generations", report.generations},
                    {"cases", Json::array(cases)},
                    {"naive", row_json(report.naive)},
                    {"copy_bytes_per_second", report.copied_bytes_per_second},
                    {"packed_limit_updates_per_second", report.packed_limits.in_registers},
                    {"packed_cached_limit_updates_per_second", report.packed_limits.in_cache},
                    {"frame", frame}});
  return json.text() + "\n";
}

}  // namespace petri
