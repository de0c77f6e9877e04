#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/text.h"
#include "formats/snapshot/cell_reader.h"
#include "formats/snapshot/journal_reader.h"
#include "formats/snapshot/snapshot.h"
#include "formats/text_encoding.h"
#include "life/pattern_ops.h"

namespace petri {
namespace snapshot {
namespace {

// Gives a failure the file's name.
template <typename Work>
void naming(std::string_view name, Work work) {
  try {
    work();
  } catch (const Damaged& damage) {
    throw Error(one_line(fmt::format(
        "{}: the snapshot is damaged ({}); get a whole copy of the file", name, damage.what())));
  } catch (const MemoryError& error) {
    throw MemoryError(fmt::format("{}: {}", name, error.what()), error.obstacle());
  }
}

// What the header says of the cells, which they must bear out.
struct Promise {
  int states = 2;
  CellRect bounds;
  BigCount population;
};

void read_promised_cells(const ByteSource& source, std::span<const RecordPlace> records,
                         const Promise& promise, const Workers& workers,
                         const Checkpoint& checkpoint, const StoredBoard::Taker& take) {
  BigCount population;
  read_parts(source, records, workers, checkpoint, [&](const std::vector<Pattern>& parts) {
    Pattern cells;
    for (const Pattern& part : parts) {
      if (!promise.bounds.contains(part.bounds())) throw Damaged("cells lie outside its bounds");
      if (part.max_state() >= promise.states)
        throw Damaged("a cell has a state that the rule lacks");
      cells = blended(cells, part, Blend::Or, checkpoint.stage(0, 0));
    }
    population += cells.population();
    if (!cells.empty()) take(cells);
  });
  if (population != promise.population) throw Damaged("cells are missing");
}

// Reads all but the cells, which it only finds.
class Reader {
 public:
  Reader(ByteSource source, std::uint64_t size, std::string_view name)
      : source_(std::move(source)), size_(size), name_(name) {}

  LoadedPattern read(const ReadOptions& options) {
    check_version();
    std::vector<RecordPlace> cells;
    try {
      cells = board_records(options.checkpoint);
    } catch (const Damaged&) {
      std::optional<std::vector<RecordPlace>> found;
      if (!options.is_strict) found = salvaged_board_records(options.checkpoint);
      if (!found) throw;
      cells = std::move(*found);
    }
    read_header(cells.front().content(source_));
    cells.erase(cells.begin());
    cell_records_ = cells.size();

    stored_.file_bytes = size_;
    stored_.read_cells = [source = source_, cells, promise = promise_, name = name_](
                             const Workers& workers, const Checkpoint& progress,
                             const StoredBoard::Taker& take) {
      naming(name, [&] { read_promised_cells(source, cells, promise, workers, progress, take); });
    };
    if (offset_ < size_ && !takes_drawings_) throw Damaged("something follows its end");
    read_drawings(options);
    result_.stored = std::make_shared<const StoredBoard>(std::move(stored_));
    return std::move(result_);
  }

  std::size_t cell_records() const { return cell_records_; }

 private:
  void check_version() const {
    if (size_ < preamble_bytes) throw Damaged("it is cut short");
    if (source_(0, magic.size()) != magic) throw Damaged("it was copied as text");
    const auto found = Decoder(source_(magic.size(), sizeof version)).take<std::uint32_t>();
    if (found == 0) throw Damaged("it has no version");
    if (found > version) {
      throw Error(fmt::format(
          "{}: a snapshot of version {}, from a newer Petri; this one reads up to version {}",
          name_, found, version));
    }
  }

  RecordPlace next_record(std::uint32_t number) {
    if (size_ - offset_ < record_prefix_bytes) throw Damaged("it is cut short");
    const std::string prefix = source_(offset_, record_prefix_bytes);
    Decoder fields(prefix);
    const RecordPlace place{fields.take<Kind>(), number, offset_ + record_prefix_bytes,
                            fields.take<std::uint32_t>()};
    if (place.bytes > max_record_bytes) throw Damaged("a record has an impossible size");
    if (place.bytes > size_ - place.offset) throw Damaged("it is cut short");
    offset_ = place.offset + place.bytes;
    return place;
  }

  // The header and the Cells records, by their prefixes alone.
  std::vector<RecordPlace> board_records(const Checkpoint& checkpoint) {
    std::vector<RecordPlace> records{next_record(0)};
    if (records.back().kind != Kind::Header) throw Damaged("it has no header");
    do {
      if (records.size() % 4096 == 0) checkpoint.throw_if_stopped(0);
      records.push_back(next_record(static_cast<std::uint32_t>(records.size())));
    } while (records.back().kind == Kind::Cells);
    if (records.back().kind != Kind::End) throw Damaged("a record is out of place");
    records.back().content(source_);
    records.pop_back();
    return records;
  }

  // The same, if the damage is only to prefixes or to the end record, which hold nothing.
  std::optional<std::vector<RecordPlace>> salvaged_board_records(const Checkpoint& checkpoint) {
    std::vector<RecordPlace> records;
    for (RecordFinder finder(source_, size_, preamble_bytes); !finder.is_at_end();) {
      const FoundRecord found = finder.next(checkpoint);
      if (!records.empty() && found.place.kind == Kind::End &&
          found.state <= FoundRecord::State::Broken) {
        offset_ = finder.offset();
        is_mended_ = true;
        return records;
      }
      if (!found.is_intact() ||
          found.place.kind != (records.empty() ? Kind::Header : Kind::Cells) ||
          found.place.number != records.size())
        break;
      records.push_back(found.place);
    }
    return std::nullopt;
  }

  void read_header(std::string_view bytes) {
    Decoder header(bytes);
    World& world = result_.world;
    const std::string_view rule = header.take_text();
    try {
      const std::string_view name = rule.substr(0, rule.find('\n'));
      const RuleSearch search{.attached = {{std::string(rule.substr(name.size())), "its rule"}}};
      const RuleAndBoard parsed = search.find_with_board(name);
      world = {parsed.rule, parsed.topology};
    } catch (const Error& error) {
      throw Error(one_line(fmt::format("{}: {}", name_, error.what())));
    }
    result_.names_rule = true;
    result_.format = &snapshot_format;
    stored_.generation = world.generation = header.take_big_count();
    promise_.states = world.rule.states();
    promise_.population = header.take_big_count();
    stored_.bounds = promise_.bounds = header.take_rect();
    if (!world.topology.rect().contains(promise_.bounds))
      throw Damaged("cells lie outside its board");

    result_.info.name = header.take_text();
    result_.info.author = header.take_text();
    for (auto left = header.take<std::uint32_t>(); left > 0; --left)
      result_.info.comments.emplace_back(header.take_text());
    takes_drawings_ = header.take<std::uint8_t>() != 0;
    if (header.take<std::uint8_t>() == 0) return;
    const auto density = header.take<double>();
    if (!(density >= 0 && density <= 1) || !world.topology.is_bounded())
      throw Damaged("its soup is impossible");
    stored_.soup.emplace(density, header.take<std::uint64_t>());
    stored_.bounds = world.topology.rect();
  }

  void read_drawings(const ReadOptions& options) {
    Journal journal =
        read_journal(source_, {source_, size_, offset_}, stored_.generation, options.checkpoint);
    is_mended_ |= journal.has_mislabelled_record;
    if (options.is_strict && !journal.losses.empty()) throw Damaged(journal.losses.front());
    if (options.is_strict && is_mended_) throw Damaged("a record has the wrong kind or size");

    for (const std::string& loss : journal.losses) {
      result_.warn_of_omission(fmt::format(
          "{}: the snapshot is damaged ({}); it is opened without that, and with the other {}",
          name_, loss, counted_noun(journal.drawings.size(), "drawing")));
    }
    if (is_mended_ && journal.losses.empty()) {
      result_.warnings.push_back(fmt::format(
          "{}: the snapshot is damaged, but no cells or drawings were lost by that", name_));
    }
    if (journal.is_cut_short) {
      result_.warn_of_omission(
          fmt::format("{}: its last drawing was not written whole, and is left out", name_));
    }
    stored_.ends_cleanly = !is_mended_ && journal.losses.empty() && !journal.is_cut_short;
    stored_.drawings = std::move(journal.drawings);
    if (!stored_.drawings.empty()) result_.world.generation = stored_.drawings.back().generation;
  }

  ByteSource source_;
  std::uint64_t size_;
  std::string name_;
  std::uint64_t offset_ = preamble_bytes;
  std::size_t cell_records_ = 0;
  bool takes_drawings_ = false;
  bool is_mended_ = false;  // Whether there was damage that cost nothing.
  Promise promise_;
  StoredBoard stored_;
  LoadedPattern result_;
};

// Without an engine, the board cannot be run up to its later drawings.
void bring_into_memory(LoadedPattern& loaded, std::string_view name, const ReadOptions& options) {
  const std::shared_ptr<const StoredBoard> stored = std::move(loaded.stored);
  World& world = loaded.world;
  world.generation = stored->generation;
  if (stored->soup)
    naming(name,
           [&] { world.cells = stored->soup->pattern(world.topology.rect(), options.checkpoint); });
  stored->read_cells(Workers(), options.checkpoint, [&](const Pattern& part) {
    world.cells = blended(world.cells, part, Blend::Or);
  });
  if (!stored->drawings.empty()) {
    loaded.warn_of_omission(fmt::format(
        "{}: what was drawn from generation {} on is left out; open the file to see that", name,
        format_count(stored->drawings.front().generation)));
  }
  use_chosen_rule(loaded, options, name);
}

LoadedPattern read_from(ByteSource source, std::uint64_t size, std::string_view name,
                        const ReadOptions& options) {
  constexpr std::size_t few_records = 4;
  Reader reader(std::move(source), size, name);
  LoadedPattern loaded;
  naming(name, [&] { loaded = reader.read(options); });
  const bool is_slight = reader.cell_records() <= few_records && !loaded.stored->soup &&
                         loaded.stored->drawings.empty();
  if (options.cells == ReadOptions::Cells::InMemory ||
      (options.cells == ReadOptions::Cells::AsIsBest && is_slight))
    bring_into_memory(loaded, name, options);
  return loaded;
}

}  // namespace
}  // namespace snapshot

bool is_snapshot(std::string_view first_bytes) {
  // One that was cut short, or had its line ends converted, is better called damaged than binary.
  return first_bytes.starts_with(snapshot::magic.substr(0, 6));
}

LoadedPattern read_snapshot(std::string bytes, std::string_view name, const ReadOptions& options) {
  const auto held = std::make_shared<const std::string>(std::move(bytes));
  return snapshot::read_from(
      [held](std::uint64_t offset, std::size_t count) { return held->substr(offset, count); },
      held->size(), name, options);
}

LoadedPattern read_snapshot(const std::shared_ptr<const DiskFile>& file, std::string_view name,
                            const ReadOptions& options) {
  return snapshot::read_from(
      [file](std::uint64_t offset, std::size_t count) { return file->read(offset, count); },
      file->size(), name, options);
}

}  // namespace petri
