#pragma once

#include <memory>

#include "engines/gpu/device.h"
#include "life/engine.h"

namespace petri::gpu {

// An empty engine on a given device. gpu_engine.make uses the one that PETRI_GPU picks.
std::unique_ptr<Engine> make_engine_on(const std::shared_ptr<Device>& device,
                                       const EngineSetup& setup);

}  // namespace petri::gpu
