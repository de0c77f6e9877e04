#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/snapshot/records.h"
#include "formats/snapshot/snapshot.h"
#include "formats/write/writing.h"
#include "life/node_memo.h"

namespace petri {
namespace snapshot {
namespace {

// Turns patterns into Cells records, of which the threads pack a batch at a time.
class CellWriter {
 public:
  CellWriter(const Workers& workers, const ByteOutput& output, std::uint32_t first_number)
      : workers_(workers), output_(output), next_number_(first_number) {}

  void add_part(const Pattern& part, const Checkpoint& checkpoint) {
    Numbering numbering{checkpoint, part.block_count()};
    drafts_.push_back({part});
    add_node(part.root(), numbering);
    drafts_.back().ends_part = true;
    if (is_batch_full()) flush();
  }

  // Returns the number for the next record.
  std::uint32_t flush() {
    std::vector<std::string> records(drafts_.size());
    workers_.for_each(drafts_.size(), [&](std::size_t at, int) {
      records[at] = packed_record(Kind::Cells, next_number_ + at, content_of(drafts_[at]));
    });
    for (const std::string& record : records) output_(record);
    drafts_.clear();
    return next_number_ += records.size();
  }

 private:
  struct Draft {
    Pattern part;  // It keeps the leaves alive.
    std::vector<const Block*> leaves;
    Encoder branches;
    std::uint32_t branch_count = 0;
    bool ends_part = false;
  };
  // A part's leaves count from 1, and so do its branches.
  struct Numbering {
    const Checkpoint& checkpoint;
    double blocks;
    double blocks_done = 0;
    std::uint32_t leaves = 0;
    std::uint32_t branches = 0;
    NodeMemo<1, std::uint32_t> shared;
  };

  bool is_batch_full() const { return std::ssize(drafts_) >= std::min(4 * workers_.threads(), 32); }

  std::uint32_t add_node(const NodePtr& node, Numbering& numbering) {
    if (!node) return 0;
    const double done_after = numbering.blocks_done + node->block_count();
    const auto add = [&] {
      if (node->is_leaf()) {
        draft_with_room(numbering).leaves.push_back(&node->block());
        return ++numbering.leaves;
      }
      std::array<std::uint32_t, 4> children{};
      for (int at = 0; at < 4; ++at) children[at] = add_node(node->children()[at], numbering);
      Draft& draft = draft_with_room(numbering);
      draft.branches.put(static_cast<std::uint8_t>(node->level()));
      draft.branches.put(children);
      ++draft.branch_count;
      return ++numbering.branches;
    };
    const std::uint32_t number =
        node.use_count() == 1 ? add() : numbering.shared.get({memo_key(node)}, add);
    numbering.blocks_done = done_after;
    return number;
  }

  Draft& draft_with_room(const Numbering& numbering) {
    if (drafts_.back().leaves.size() == max_record_leaves ||
        drafts_.back().branch_count == max_record_branches) {
      numbering.checkpoint.throw_if_stopped(numbering.blocks_done / numbering.blocks);
      Pattern part = drafts_.back().part;
      if (is_batch_full()) flush();
      drafts_.push_back({std::move(part)});
    }
    return drafts_.back();
  }

  static std::string content_of(Draft& draft) {
    Encoder content;
    content.bytes().reserve(draft.leaves.size() * (1 + sizeof(Block::rows)) +
                            draft.branches.bytes().size() + 32);
    content.put(static_cast<std::uint32_t>(draft.leaves.size()));
    for (const Block* const block : draft.leaves) {
      content.put(block->rows);
      content.put<std::uint8_t>(block->states.empty() ? 0 : 1);
      if (block->states.empty()) continue;
      block->for_each_cell([&](int, int, std::uint8_t state) {
        content.bytes().push_back(static_cast<char>(state));
      });
    }
    content.put(draft.branch_count);
    content.put_bytes(draft.branches.bytes());
    content.put<std::uint8_t>(draft.ends_part ? 1 : 0);
    if (draft.ends_part) content.put(draft.part.origin());
    return std::move(content.bytes());
  }

  const Workers& workers_;
  const ByteOutput& output_;
  std::uint32_t next_number_;
  std::vector<Draft> drafts_;
};

std::string header_content(const BoardSource& board, const PatternInfo& info,
                           const SnapshotExtras& extras) {
  Encoder header;
  const RuleFileText* const file = board.world().rule.file();
  header.put_text(full_rule_name(board.world().rule, board.world().topology) +
                  (file != nullptr ? "\n" + file->text : ""));
  header.put_text(board.world().generation.to_string());
  header.put_text(board.population().to_string());
  header.put_rect(board.bounds());
  header.put_text(info.name);
  header.put_text(info.author);
  header.put(static_cast<std::uint32_t>(info.comments.size()));
  for (const std::string& comment : info.comments) header.put_text(comment);
  header.put<std::uint8_t>(extras.takes_drawings ? 1 : 0);
  header.put<std::uint8_t>(extras.soup ? 1 : 0);
  if (extras.soup) {
    header.put(extras.soup->density());
    header.put(extras.soup->seed());
  }
  return header.bytes();
}

}  // namespace
}  // namespace snapshot

void write_snapshot(const BoardSource& board, const PatternInfo& info, const ByteOutput& output,
                    const Checkpoint& checkpoint, const SnapshotExtras& extras) {
  using namespace snapshot;
  output(preamble() + packed_record(Kind::Header, 0, header_content(board, info, extras)));
  CellWriter writer(board.workers(), output, 1);
  board.for_each_part(checkpoint, [&](const Pattern& part, const Checkpoint& stage) {
    if (!part.empty()) writer.add_part(part, stage);
  });
  output(packed_record(Kind::End, writer.flush(), {}));
}

std::string snapshot_drawings(std::span<const DatedEdit> drawings) {
  using namespace snapshot;
  std::string bytes;
  const ByteOutput output = [&](std::string_view record) { bytes += record; };
  const Workers one_thread;
  for (const auto& [generation, edit] : drawings) {
    CellWriter writer(one_thread, output, 0);
    for (const Pattern& marks : {edit.erased, edit.added, edit.toggled}) writer.add_part(marks, {});
    Encoder content;
    content.put_text(generation.to_string());
    content.put_rect(edit.cleared.empty() ? CellRect{} : edit.cleared);
    output(packed_record(Kind::Drawing, writer.flush(), content.bytes()));
  }
  return bytes;
}

constinit const PatternFormat snapshot_format{
    .name = "its own snapshots",
    .extensions = {".petri"},
    .label = "Snapshot",
    .write =
        [](Writing& writing) {
          write_snapshot(
              writing.source, writing.info,
              [&](std::string_view bytes) { writing.sink.write(bytes); }, writing.checkpoint);
        },
    .takes_parts = true,
    .layout = PatternFormat::Layout::Tree};

}  // namespace petri
