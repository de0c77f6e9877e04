// What a Workspace does for a script that holds its tabs.

#include <utility>

#include "game/workspace/workspace.h"

namespace petri {

bool Workspace::refuses() {
  if (is_held_)
    program_.messages.show({.text = std::string(why_held), .holds = [this] { return is_held_; }});
  return is_held_;
}

// The board in front stays shown behind it, so that it has its picture when it is seen again.
void Workspace::make_stand_in(const BoardStart& start) {
  maker_.make(BoardOrder::of(start), 0, [this](const BoardMaker::Made& made) {
    Board& front = current();
    const std::shared_ptr<Board> board = board_of(made, Placement::InPlace);
    if (front.camera().topology() == board->frame().topology)
      board->navigator.look_as(front.camera());
    board->pointer.take_over(front.pointer, false);
    front.end_gesture();
    const ToolSettings tools = program_.toolbox.settings();
    board->show(area(), program_.options.clock());
    program_.toolbox.set_symmetry(tools.symmetry, tools.symmetry_centre);
    stand_in_ = board;
  });
}

void Workspace::release() {
  is_held_ = false;
  tab_wishes_.clear();
  if (const std::shared_ptr<Board> left = std::exchange(stand_in_, nullptr))
    current().pointer.take_over(left->pointer, false);
}

void Workspace::regroup(std::vector<TabWish> wishes, std::size_t front_index) {
  std::vector<BoardMaker::Make> makes;
  for (const TabWish& wish : wishes) {
    const bool must_be_read = wish.tab && !wish.tab->board && makes.size() == front_index;
    makes.push_back(must_be_read ? order_to_read(*wish.tab).make
                    : wish.tab   ? nullptr
                                 : BoardOrder::of(wish.start).make);
  }
  tab_wishes_ = std::move(wishes);
  const auto work = [this, makes, front_index](const Checkpoint& checkpoint) {
    const double share = 1 / static_cast<double>(makes.size());
    std::vector<BoardMaker::Made> made;
    for (const BoardMaker::Make& make : makes) {
      const double done = share * static_cast<double>(made.size());
      made.push_back(make ? maker_.make_now(make, checkpoint.stage(done, done + share))
                          : BoardMaker::Made());
    }
    return Tasks::Finish(
        [this, front_index, made = std::move(made)] { take_regrouped(front_index, made); });
  };
  maker_.tasks().start("Taking the script's boards", work);
}

void Workspace::take_regrouped(std::size_t front_index, const std::vector<BoardMaker::Made>& made) {
  const std::vector<TabWish> wishes = tab_wishes_;
  std::vector<TabPointer> strip;
  for (std::size_t index = 0; index < wishes.size(); ++index) {
    const TabPointer& old = wishes[index].tab;
    const TabPointer& tab = strip.emplace_back(old ? old : std::make_shared<Tab>());
    if (!made[index].runner) continue;
    tab->board = board_of(made[index], Placement::InPlace);
    tab->autosave.reset();
  }
  std::vector<TabPointer> whole = strip;
  for (std::ptrdiff_t index = 0; index < std::ssize(tabs_.strip()); ++index) {
    if (const TabPointer& tab = tabs_.strip()[index]; tab->mode() == BoardMode::Stress)
      whole.insert(whole.begin() + std::min(index, std::ssize(whole)), tab);
  }
  release();
  if (whole == tabs_.strip()) {
    tabs_.show(strip[front_index]);
  } else {
    regroupings_.make(whole, strip[front_index]);
  }
  for (std::size_t index = 0; index < wishes.size(); ++index) {
    if (strip[index]->board) wishes[index].done(*strip[index]->board);
  }
}

}  // namespace petri
