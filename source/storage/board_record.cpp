#include "storage/board_record.h"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <utf8.h>

#include <filesystem>
#include <sstream>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/paths.h"

namespace petri {
namespace {

// These name each value once, for reading and for writing. A number comes with its range.
void visit_record(auto& record, const auto& visit) {
  visit("name", record.info.name);
  visit("author", record.info.author);
  visit("path", record.path);
  visit("owns_path", record.owns_path);
  visit("file_version", record.file_version);
  visit("has_work", record.has_work);
  visit("is_blank", record.is_blank);
}

void visit_setup(auto& setup, const auto& visit) {
  visit("playing", setup.is_playing);
  visit("speed", setup.speed, 0.0, 0x1p256);
  visit("top_speed", setup.is_top_speed);
  visit("step", setup.step, std::int64_t{1}, std::int64_t{BoardSetup::longest_step});
  visit("keep_alive", setup.is_fed);
  visit("theme", setup.theme);
  visit("scene", setup.scene);
  visit("cell_size", setup.cell_size_px, 1, 64);
  visit("following", setup.is_following);
  visit("activity", setup.shows_activity);
  visit("caption", setup.shows_caption);
}

void visit_view(auto& view, const auto& visit) {
  constexpr int max_offset_px = 1 << 14;
  visit("x", view.centre.x, -max_coordinate, max_coordinate);
  visit("y", view.centre.y, -max_coordinate, max_coordinate);
  visit("offset_x", view.offset_x_px, -max_offset_px, max_offset_px);
  visit("offset_y", view.offset_y_px, -max_offset_px, max_offset_px);
  visit("pixels", view.pixels, 1, 64);
  visit("shrink", view.shrink, 0, 62);
  visit("fraction", view.fraction, 0, 4095);
  visit("window_width", view.window_width_px, 0, 1 << 16);
  visit("window_height", view.window_height_px, 0, 1 << 16);
}

struct ValueReader {
  const toml::table& table;

  template <typename Value>
  void operator()(const char* name, Value& value) const {
    value = table[name].value_or(value);
  }
  template <typename Value, typename Number>
  void operator()(const char* name, Value& value, Number least, Number most) const {
    const std::optional<Number> number = table[name].value<Number>();
    if (number && *number >= least && *number <= most) value = static_cast<Value>(*number);
  }
};

struct ValueWriter {
  toml::table& table;

  void operator()(const char* name, bool value) const { table.insert(name, value); }
  // A path need not be UTF-8, which TOML must be.
  void operator()(const char* name, const std::string& text) const {
    if (!text.empty() && utf8::is_valid(text.begin(), text.end())) table.insert(name, text);
  }
  template <typename Value, typename Number>
  void operator()(const char* name, Value value, Number /*least*/, Number /*most*/) const {
    table.insert(name, static_cast<Number>(value));
  }
};

}  // namespace

std::string file_version(const std::string& path) {
  std::error_code missing;
  const std::uintmax_t bytes = std::filesystem::file_size(as_path(path), missing);
  if (missing) return {};
  const auto written = written_time(as_path(path), missing);
  return fmt::format("{} {}", bytes, static_cast<std::int64_t>(written.time_since_epoch().count()));
}

std::optional<BoardRecord> read_board_record(const std::string& path) {
  constexpr std::uint64_t max_record_bytes = 256 << 20;
  toml::table file;
  if (failure_of([&] { file = toml::parse(read_file(path, max_record_bytes)); }) ||
      !file.contains("has_work"))
    return std::nullopt;

  BoardRecord record;
  visit_record(record, ValueReader{file});
  if (record.owns_path &&
      (record.path.empty() || record.file_version != file_version(record.path))) {
    record.owns_path = false;
    record.has_work = true;
  }
  if (const toml::array* const comments = file["comments"].as_array()) {
    for (const toml::node& line : *comments)
      record.info.comments.push_back(line.value_or(std::string()));
  }
  if (const toml::table* const setup = file["setup"].as_table()) {
    BoardSetup& read = record.setup.emplace();
    visit_setup(read, ValueReader{*setup});
    if (const toml::table* const view = file["view"].as_table())
      visit_view(read.view.emplace(), ValueReader{*view});
  }
  return record;
}

void write_board_record(const std::string& path, const BoardRecord& record) {
  toml::table file;
  visit_record(record, ValueWriter{file});
  toml::array comments;
  for (const std::string& line : record.info.comments)
    comments.push_back(utf8::replace_invalid(line));
  file.insert("comments", std::move(comments));
  if (record.setup) {
    toml::table setup;
    visit_setup(*record.setup, ValueWriter{setup});
    file.insert("setup", std::move(setup));
    if (const std::optional<ViewPoint>& point = record.setup->view) {
      toml::table view;
      visit_view(*point, ValueWriter{view});
      file.insert("view", std::move(view));
    }
  }
  std::ostringstream text;
  text << toml::toml_formatter(file, toml::format_flags::allow_unicode_strings) << '\n';
  write_file(path, text.str());
}

}  // namespace petri
