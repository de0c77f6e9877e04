#include "ui/panels/previews.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/clock.h"
#include "base/os/machine.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "engines/catalogue.h"
#include "formats/script/script_words.h"
#include "ui/panels/stored_picture.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr std::uintmax_t max_previewed_file_bytes = 16 << 20;
constexpr std::int64_t max_animated_side = 256;
constexpr std::size_t max_preview_frames = 120;
constexpr double preview_frames_per_second = 8;

const std::string& preview_key(const LibraryEntry& entry) {
  return entry.path.empty() ? entry.name : entry.path;
}

CellRect with_margin(const CellRect& area, std::int64_t margin) {
  return {area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

// An oscillator or a spaceship gets one period, framed whole. Anything else gets room to grow in.
void animate(const World& world, Preview& preview, const Checkpoint& checkpoint) {
  const std::unique_ptr<Engine> engine =
      make_engine(world, EngineOptions{.workers = Workers(1)}, checkpoint);
  const CellRect start = world.cells.bounds();
  CellRect swept = start;
  preview.frames = {world.cells};
  while (preview.frames.size() < max_preview_frames && !preview.frames.back().empty()) {
    checkpoint.throw_if_stopped(0);
    engine->advance(1, checkpoint);
    Pattern next = engine->snapshot().cells;
    if (!next.empty() && next.moved_to(start.corner()) == world.cells) {
      preview.area = with_margin(swept, 1);
      return;
    }
    swept = swept.united(next.bounds());
    preview.frames.push_back(std::move(next));
  }
  const std::int64_t side = std::max(start.width, start.height);
  preview.area = CellRect::centred({side, side}).translated(start.centre());
  preview.area = with_margin(preview.area, std::max<std::int64_t>(2, (28 - side) / 2));
}

}  // namespace

Preview Preview::of(const LibraryEntry& entry, int side_pixels, const Look& look, Motion motion,
                    const Checkpoint& checkpoint) {
  const double max_seconds = has_threads() ? 4 : 0.3;  // Without them the window waits.
  const Stopwatch stopwatch;
  const Checkpoint impatient([&](double done) {
    return stopwatch.seconds() < max_seconds && checkpoint.keep_going(done);
  });
  try {
    std::error_code unknown;
    const std::uintmax_t bytes = std::filesystem::file_size(as_path(entry.path), unknown);
    const bool is_snapshot = entry.path.ends_with(".petri");
    if (!unknown && bytes > max_previewed_file_bytes && !is_snapshot) throw Cancelled();
    LoadedPattern loaded =
        is_snapshot ? load_pattern(entry.path,
                                   {.checkpoint = impatient, .cells = ReadOptions::Cells::AsIsBest})
                    : entry.load(impatient);
    loaded.info.comments = lines_for_people(loaded.info.comments);
    const World& world = loaded.world;
    if (loaded.stored) {
      return {.info = loaded.info,
              .facts = fmt::format("{}, {}", board_label(world.topology), world.rule.name()),
              .still = picture_of_stored(*loaded.stored, world.rule, side_pixels, look, impatient)};
    }
    Preview preview{.info = loaded.info, .area = world.cells.bounds(), .rule = world.rule};
    preview.facts = fmt::format("{}, {} cell{}, {}", size_label(preview.area.size()),
                                short_count(world.cells.population()),
                                world.cells.population() == 1 ? "" : "s", world.rule.name());
    if (world.cells.empty())
      return {.info = loaded.info, .facts = "No cells, " + world.rule.name()};
    if (motion == Motion::Still ||
        std::max(preview.area.width, preview.area.height) > max_animated_side ||
        world.topology.size.area() > 1e6) {
      preview.still =
          picture_of(world.cells, {preview.area, side_pixels, side_pixels, side_pixels / 8 + 1},
                     look, preview.rule);
    } else {
      animate(world, preview, impatient);
    }
    return preview;
  } catch (const Cancelled&) {
    return {.problem = "Too large to preview"};
  } catch (const std::exception& error) {
    return {.problem = sentence(error.what())};
  }
}

void Previews::begin_pass(const Widgets& ui) {
  clock_.begin_pass(ui);
  if (ui.canvas().is_visible() && !queue_.lacks_thread()) queue_.drop_waiting();
  for (const SerialQueue::Outcome& outcome : queue_.take_outcomes()) {
    if (outcome.finish) outcome.finish();
  }
}

const Preview* Previews::find(const LibraryEntry& entry) const {
  const auto found = ready_.find(preview_key(entry));
  return found == ready_.end() ? nullptr : &found->second;
}

void Previews::forget(const std::string& path) {
  ready_.erase(path);
  first_ticks_.erase(path);
}

const Preview* Previews::draw(Widgets& ui, const Box& box, const LibraryEntry& entry,
                              const Look& look) {
  Canvas& canvas = ui.canvas();
  const Preview* const preview = find(entry);
  if (!canvas.is_visible()) return preview;
  canvas.fill(box, look.theme->background.pixel(), measure::radius);
  const int side = std::max(2, canvas.pixels(std::min(box.width, box.height) - 8));
  if (preview == nullptr) {
    const auto make = [=, this](const Checkpoint& checkpoint) {
      return [this, key = preview_key(entry),
              made = Preview::of(entry, side, look, motion_, checkpoint)] {
        ready_.try_emplace(key, made);
      };
    };
    // With no thread, each frame makes one.
    if (queue_.lacks_thread() ? !queue_.is_busy() : !queue_.has_job(preview_key(entry)))
      queue_.push({preview_key(entry), make});
    return nullptr;
  }
  if (!preview->problem.empty()) canvas.icon(icons::file, box, faded(ui.skin().text, 0.3F), 28);
  if (preview->frames.empty()) {
    canvas.image(box, preview->still.pixels, preview->still.width, Canvas::Fit::Centre);
    return preview;
  }
  const auto tick = static_cast<std::size_t>(clock_.seconds(ui) * preview_frames_per_second);
  const auto first_tick = first_ticks_.try_emplace(preview_key(entry), tick).first->second;
  if (preview->frames.size() > 1) {
    clock_.redraw_at(ui, static_cast<double>(tick + 1) / preview_frames_per_second);
  }
  const Picture picture = picture_of(preview->frames[(tick - first_tick) % preview->frames.size()],
                                     {.area = preview->area,
                                      .width = side,
                                      .height = side,
                                      .max_cell_pixels = side / 8 + 1,
                                      .trim = true},
                                     look, preview->rule);
  canvas.image(box, picture.pixels, picture.width, Canvas::Fit::Centre);
  return preview;
}

}  // namespace petri
