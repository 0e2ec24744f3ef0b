#include "sim/ai/senses/exposure.hpp"

namespace sortie {
namespace {

/// Keeps the brightest few lights that could reach a point, since each of those costs a ray.
class LightMeter {
public:
    explicit LightMeter(Vec3 point) : point_(point) {}

    void offer(const LightSource& lamp) {
        const float lux = lamp.lux_at(point_);
        if (lux <= brightest_.back().lux) return;
        std::size_t rank = brightest_.size() - 1;
        for (; rank > 0 && lux > brightest_[rank - 1].lux; --rank)
            brightest_[rank] = brightest_[rank - 1];
        brightest_[rank] = {lux, lamp.source_for(point_)};
    }

    float read(const StealthRules& rules, const Collision& level) const {
        float total = rules.ambient;
        for (const auto& [lux, source] : brightest_) {
            if (lux > 0 && total < rules.bright && !level.blocked(point_, source)) total += lux;
        }
        return std::min<float>(total, rules.bright);
    }

private:
    struct Beam {
        float lux = 0;
        Vec3 source;
    };

    Vec3 point_;
    std::array<Beam, 8> brightest_;
};

float lux_on(Vec3 point, const ExposureInputs& inputs, const Stage& stage, Tick now) {
    const Content& content = stage.content;
    LightMeter meter{point};
    for (const LightSource& lamp : stage.lamps) meter.offer(lamp);
    for (const Fire& fire : inputs.fires.rows()) {
        const FireLight light = content.fire[fire.def].light_at(radius_of(fire, content, now));
        meter.offer(
            {.position = fire.position, .intensity = light.intensity, .range = light.range});
    }
    for (const auto& [id, arsenal] : inputs.arsenals) {
        const FlashlightDef* torch = arsenal.lit ? arsenal.flashlight(content) : nullptr;
        if (!torch) continue;
        const Vec3 eye = content.agent[inputs.agents.at(id).def].body.eye(inputs.bodies.at(id));
        meter.offer(LightSource::spot(eye, inputs.sights.at(id).aim.direction(), torch->intensity,
                                      torch->range, torch->cone));
    }
    return meter.read(content.stealth, stage.collision);
}

}  // namespace

void measure_exposure(Table<Exposure>& exposures, const ExposureInputs& inputs, const Stage& stage,
                      Tick now) {
    const StealthRules& rules = stage.content.stealth;
    const Ticks interval = stage.content.match.tick_rate / 10;
    for (auto [id, exposure] : exposures) {
        if ((now + id.slot()) % interval != 0) continue;
        const Body& body = inputs.bodies.at(id);
        const Vec3 middle = stage.content.agent[inputs.agents.at(id).def].body.at(body).centre();
        const bool plain = stage.lamps.empty() || inputs.arsenals.at(id).lit;
        exposure.lux = plain ? rules.bright.value : lux_on(middle, inputs, stage, now);
        exposure.share = std::max(exposure.lux - rules.dark, 0.0F) / (rules.bright - rules.dark);
        if (body.stance == Stance::crouching) exposure.share *= rules.crouching;
    }
}

}  // namespace sortie
