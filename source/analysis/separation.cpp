#include "analysis/separation.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

#include "analysis/area_index.h"
#include "analysis/course.h"

namespace petri::analysis {
namespace {

// Larger than this, a group that does not repeat is taken for chaos, and not for a piece of
// something.
constexpr std::size_t max_piece_cells = 400;
constexpr std::size_t max_pieces_given_neighbours = 200;

class Separator {
 public:
  Separator(ObjectFinder& finder, const Topology& topology)
      : finder_(finder), topology_(topology) {}

  void add_groups(Cells cells, int reach, const Checkpoint& checkpoint) {
    std::vector<Cells> groups =
        groups_of(std::move(cells), reach, topology_, checkpoint.stage(0, 0.5));
    for (std::size_t at = 0; at < groups.size(); ++at) {
      checkpoint.throw_if_stopped(0.5 + 0.5 * static_cast<double>(at) /
                                            static_cast<double>(groups.size()));
      add_group(std::move(groups[at]));
    }
  }

  // Groups that repeat alone, and are apart now, may disturb each other in another phase.
  void join_those_that_touch(const Checkpoint& checkpoint) {
    while (std::ranges::any_of(repeating_, &Group::may_touch_others)) {
      for (Cells& whole : take_touching(checkpoint)) add_group(std::move(whole));
    }
  }

  // In some phases an oscillator falls into pieces that do not repeat alone.
  void join_pieces(int reach, const Checkpoint& checkpoint) {
    if (pieces_.size() < 2) return;
    Cells all;
    for (const Cells& piece : std::exchange(pieces_, {}))
      all.insert(all.end(), piece.begin(), piece.end());
    add_groups(std::move(all), reach, checkpoint);
  }

  // A shuttle needs its blocks and a plume its escort, though those repeat without it.
  void give_pieces_their_neighbours(int reach, const Checkpoint& checkpoint) {
    if (pieces_.size() > max_pieces_given_neighbours) return;
    for (Cells& piece : pieces_) {
      checkpoint.throw_if_stopped(1);
      if (!piece.empty()) join_all_in(bounds_of(piece).grown(reach));
    }
    std::erase_if(pieces_, [](const Cells& piece) { return piece.empty(); });
  }

  // A large oscillator is held by catalysts that are far from its restless parts, and by their
  // props.
  void give_the_last_few_all_that_is_near(int reach, const Checkpoint& checkpoint) {
    constexpr std::size_t few = 24;
    constexpr std::int64_t max_side = 200;
    if (pieces_.size() + chaos_.size() > few) return;
    std::ranges::move(std::exchange(chaos_, {}), std::back_inserter(pieces_));
    for (Cells& piece : pieces_) {
      for (CellRect area, next = bounds_of(piece);
           !piece.empty() && area != next && std::max(next.width, next.height) <= max_side;) {
        checkpoint.throw_if_stopped(1);
        area = next;
        // Round a torus, the bounds of the same cells may differ from one time to the next.
        next = area.united(join_all_in(area.grown(reach)));
      }
    }
    std::erase_if(pieces_, [](const Cells& piece) { return piece.empty(); });
  }

  Separation result() {
    Separation found{.unsettled = std::move(chaos_)};
    found.unsettled.insert(found.unsettled.end(), pieces_.begin(), pieces_.end());
    for (const PlacedObject& group : repeating_) {
      for (const auto& [cycle, corner] : finder_.objects_in(*group.cycle))
        found.objects.push_back({cycle, group.corner + corner});
    }
    return found;
  }

 private:
  struct Group : PlacedObject {
    Group(const Cycle* its_cycle, const Cells& cells)
        : PlacedObject{its_cycle, bounds_of(cells).corner()},
          may_touch_others(its_cycle->period() > 1) {}

    bool may_touch_others;  // Until that has been looked into.
    bool is_taken = false;
  };

  void add_group(Cells cells) {
    if (const Cycle* cycle = finder_.cycle_of(cells)) {
      repeating_.emplace_back(cycle, cells);
    } else {
      (cells.size() > max_piece_cells ? chaos_ : pieces_).push_back(std::move(cells));
    }
  }

  // Takes out each group that has contacts, with those.
  std::vector<Cells> take_touching(const Checkpoint& checkpoint) {
    const int reach = interaction_reach(finder_.rule());
    std::vector<Course> courses;
    std::vector<CellRect> ranges;
    courses.reserve(repeating_.size());
    ranges.reserve(repeating_.size());
    for (const Group& group : repeating_) {
      const auto& [envelope, way, period] =
          courses.emplace_back(Course::of(*group.cycle, group.corner));
      ranges.push_back(envelope.grown(std::max(std::abs(way.x), std::abs(way.y))));
    }
    const AreaIndex index(ranges, topology_);

    std::vector<Cells> wholes;
    for (std::size_t at = 0; at < repeating_.size(); ++at) {
      Group& group = repeating_[at];
      if (!std::exchange(group.may_touch_others, false) || group.is_taken) continue;
      checkpoint.throw_if_stopped(1);
      std::vector<PlacedObject> near{group};
      std::vector<Group*> members{&group};
      for (const std::size_t other : index.around(ranges[at].grown(reach))) {
        Group& member = repeating_[other];
        const CellPoint offset = offset_toward(ranges[at], ranges[other].centre());
        if (other == at || member.is_taken || !courses[other].keeps_pace_with(courses[at]) ||
            ranges[at].grown(reach).intersected(ranges[other].translated(offset)).empty())
          continue;
        near.push_back({member.cycle, member.corner + offset});
        members.push_back(&member);
      }
      if (near.size() < 2) continue;
      std::vector<PlacedObject> whole{group};
      for (const std::size_t contact : finder_.contacts_among(near)) {
        whole.push_back(near[contact]);
        group.is_taken = members[contact]->is_taken = true;
      }
      if (group.is_taken) wholes.push_back(cells_of(whole, 0));
    }
    std::erase_if(repeating_, [](const Group& group) { return group.is_taken; });
    return wholes;
  }

  // What brings `other` to the place nearest `to` of those that it has round a torus.
  CellPoint offset_toward(const CellRect& to, CellPoint other) const {
    if (!topology_.is_plain_torus()) return {};
    const CellPoint way = to.centre() - other;
    return way - shortest_way(way, topology_.size);
  }

  // Takes the groups that touch `near` together, and returns their bounds. If they repeat so, the
  // pieces among them are left empty.
  CellRect join_all_in(const CellRect& near) {
    Cells whole;
    std::vector<Cells*> taken_pieces;
    for (Cells& other : pieces_) {
      const CellRect bounds = bounds_of(other);
      const CellPoint offset = offset_toward(near, bounds.corner());
      if (near.intersected(bounds.translated(offset)).empty()) continue;
      for (const auto& [at, state] : other) whole.push_back({at + offset, state});
      taken_pieces.push_back(&other);
    }
    const auto corner_if_near = [&](const PlacedObject& group) {
      const Shape& shape = group.cycle->phases.front().shape;
      const CellPoint corner = group.corner + offset_toward(near, group.corner);
      return near.intersected(CellRect::at(corner, {shape.width, shape.height})).empty()
                 ? std::nullopt
                 : std::optional(corner);
    };
    for (const PlacedObject& group : repeating_) {
      if (const std::optional<CellPoint> corner = corner_if_near(group))
        std::ranges::copy(group.cycle->cells_at(0, *corner), std::back_inserter(whole));
    }
    const Cycle* const cycle = finder_.cycle_of(whole);
    if (cycle == nullptr) return bounds_of(whole);
    for (Cells* taken : taken_pieces) taken->clear();
    std::erase_if(repeating_,
                  [&](const PlacedObject& group) { return corner_if_near(group).has_value(); });
    repeating_.emplace_back(cycle, whole);
    return bounds_of(whole);
  }

  ObjectFinder& finder_;
  Topology topology_;
  std::vector<Group> repeating_;
  std::vector<Cells> pieces_;
  std::vector<Cells> chaos_;
};

}  // namespace

Separation separate(ObjectFinder& finder, Cells cells, int reach, const Topology& topology,
                    const Checkpoint& checkpoint) {
  const int near = interaction_reach(finder.rule());
  Separator separator(finder, topology);
  separator.add_groups(std::move(cells), reach, checkpoint.stage(0, 0.8));
  separator.join_those_that_touch(checkpoint.stage(0.8, 0.8));
  separator.join_pieces(std::max(reach, 4 * near), checkpoint.stage(0.8, 0.95));
  for (const int times : {1, 2, 4, 8, 12})
    separator.give_pieces_their_neighbours(times * near, checkpoint.stage(0.95, 1));
  for (const int times : {5, 10, 20})
    separator.give_the_last_few_all_that_is_near(times * near, checkpoint.stage(1, 1));
  separator.join_those_that_touch(checkpoint.stage(1, 1));
  return separator.result();
}

}  // namespace petri::analysis
