#include "world/runtime/executor.hpp"

#include "kernels/dispatch.hpp"

namespace carom::detail {

void Executor::configure(const WorldDef& def) {
    if (!team_ || team_->size() != def.threads || team_->jobs() != def.job_system ||
        team_->is_adaptive() != def.adaptive_threads) {
        team_ = make_owned<Team>(def.threads, def.job_system, def.adaptive_threads);
    }
    requested_simd_ = def.simd;
    kernels_ = find_kernels(def.simd);
}

WorldDef Executor::with_settings(WorldDef def) const {
    def.threads = team_->size();
    def.job_system = team_->jobs();
    def.adaptive_threads = team_->is_adaptive();
    def.simd = requested_simd_;
    return def;
}

}  // namespace carom::detail
