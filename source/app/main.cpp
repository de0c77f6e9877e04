#include "app/clip.h"
#include "app/play.h"
#include "base/os/machine.h"
#include "cli/program.h"
#include "cli/screensaver_words.h"

int main(int count, char** words) {
  return petri::run_program(
      petri::with_screensaver_flags(count > 0 ? words[0] : "", petri::program_words(count, words)),
      {petri::play, petri::make_clip});
}
