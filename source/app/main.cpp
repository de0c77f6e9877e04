#include "app/clip.h"
#include "app/play.h"
#include "base/os/machine.h"
#include "cli/program.h"

int main(int count, char** words) {
  return petri::run_program(petri::program_words(count, words), {petri::play, petri::make_clip});
}
