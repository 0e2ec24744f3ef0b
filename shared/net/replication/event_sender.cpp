#include "shared/net/replication/event_sender.hpp"

#include <set>

#include "shared/net/replication/delta.hpp"
#include "shared/net/replication/messages.hpp"

namespace sortie {
namespace {

/// One list of events, of which some are taken.
class Choice {
public:
    explicit Choice(std::size_t size) : taken_(size) {}
    virtual ~Choice() = default;

    bool has(std::size_t index) const { return taken_[index]; }
    /// Gives about how many bits the event adds.
    std::size_t take(std::size_t index) {
        taken_[index] = true;
        return measure(index);
    }

private:
    virtual std::size_t measure(std::size_t index) = 0;

    std::vector<bool> taken_;
};

template <class Event>
class ChoiceOf final : public Choice {
public:
    explicit ChoiceOf(const std::vector<Event>& from) : Choice(from.size()), events(from) {}

    void append_taken(std::vector<Event>& to) const {
        for (std::size_t index = 0; index < events.size(); ++index) {
            if (has(index)) to.push_back(events[index]);
        }
    }

    const std::vector<Event>& events;

private:
    std::size_t measure(std::size_t index) override {
        scratch_.clear();
        write_delta(scratch_, std::exchange(previous_, events[index]), events[index]);
        return scratch_.size();
    }

    Event previous_{};
    BitWriter scratch_;
};

bool tells_the_story(CueKind kind) {
    using enum CueKind;
    constexpr std::array story{last_stand,  downed,    revived,       slow_motion,
                               door_opened, door_shut, objective,     encounter_cleared,
                               checkpoint,  restarted, level_entered, wall_broken};
    return std::ranges::find(story, kind) != story.end();
}

void remove_ids(std::vector<std::uint32_t>& sorted, std::vector<std::uint32_t> doomed) {
    std::ranges::sort(doomed);
    std::erase_if(sorted, [&](std::uint32_t id) { return std::ranges::binary_search(doomed, id); });
}

void append_ids(std::vector<std::uint32_t>& ids, const Volley& volley) {
    for (std::uint32_t member = 0; member < volley.count; ++member)
        ids.push_back(volley.first_id + member);
}

const ShotsInFlight nothing_in_flight;

/// The making of one message for a client that cannot simply be told everything.
class Thinning {
public:
    Thinning(EventFrame& frame, const ReliableEvents& fresh, const Viewpoint& viewer,
             std::uint8_t seat, UntoldShots& untold)
        : frame_(frame),
          fresh_(fresh),
          viewer_(viewer),
          seat_(seat),
          untold_(untold),
          missed_(untold.empty() ? nothing_in_flight : frame.in_flight()) {}

    ReliableEvents choose(const EventBudget& budget) {
        ReliableEvents told{.deaths = fresh_.deaths,
                            .waves = fresh_.waves,
                            .endings = fresh_.endings,
                            .combat = fresh_.combat,
                            .narrations = fresh_.narrations,
                            .hints = fresh_.hints};
        bits_ = 8 * pack_reliable_events(told).size();

        offer_missed_shots();
        offer_fresh_shots();
        offer_sights();
        take_news_of_told_shots(budget);
        take_offers(budget);
        note_fresh_shots_told();
        take_news_of_told_shots(budget);
        take_if(hits_, [&](const Timed<ProjectileHit>& hit) {
            return hit.event.target && hit.event.target == viewer_.agent.entity &&
                   is_under(budget.threats);
        });

        append_missed_shots(told);
        launches_.append_taken(told.launches);
        volleys_.append_taken(told.volleys);
        whereabouts_.append_taken(told.whereabouts);
        retargets_.append_taken(told.retargets);
        runs_.append_taken(told.scripts);
        run_news_.append_taken(told.script_news);
        hits_.append_taken(told.hits);
        ignitions_.append_taken(told.ignitions);
        tells_.append_taken(told.tells);
        cues_.append_taken(told.cues);
        return told;
    }

private:
    struct Offer {
        EventRelevance relevance;
        std::size_t order = 0;
        Choice* list = nullptr;
        std::size_t index = 0;
    };

    bool is_under(std::ptrdiff_t bytes) const { return std::cmp_less(bits_ / 8, bytes); }
    bool is_own(const Launch& launch) const {
        return seat_ != no_seat && launch.owner.seat == seat_;
    }

    template <class Event, class Predicate>
    void take_if(ChoiceOf<Event>& list, const Predicate& wanted) {
        for (std::size_t index = 0; index < list.events.size(); ++index) {
            if (!list.has(index) && wanted(list.events[index])) bits_ += list.take(index);
        }
    }

    /// Offers each event that has not been taken, unless `rank` gives nothing for it.
    template <class Event, class Rank>
    void offer(ChoiceOf<Event>& list, const Rank& rank) {
        for (std::size_t index = 0; index < list.events.size(); ++index) {
            if (list.has(index)) continue;
            if (const std::optional<EventRelevance> relevance = rank(list.events[index], index))
                offers_.push_back({*relevance, offers_.size(), &list, index});
        }
    }

    EventRelevance relevance_of_run(const BulletmlStart& run) const {
        return relevance_of(run.muzzle, run.target, viewer_, frame_.content.match);
    }

    float distance_to(EntityId agent) const {
        constexpr float unknown = 1000;
        const AgentView* seen = frame_.view.agents.find(agent);
        return seen ? distance(seen->position.value(), viewer_.position) : unknown;
    }

    void offer_missed_shots() {
        using Rank = std::optional<EventRelevance>;
        offer(missed_launches_, [&](const Projectile& shot, std::size_t index) -> Rank {
            if (!std::ranges::binary_search(untold_.ids, shot.id)) return {};
            return relevance_of(shot.launch, missed_.paths[index], viewer_, frame_.content.match);
        });
        offer(missed_runs_, [&](const Timed<BulletmlStart>& run, std::size_t /*index*/) -> Rank {
            if (!untold_.contains(run.event.first_id)) return {};
            return relevance_of_run(run.event);
        });
    }

    /// The client's own shots always go, since it waits to match them with its predictions.
    void offer_fresh_shots() {
        const MatchRules& rules = frame_.content.match;
        take_if(launches_, [&](const Projectile& shot) { return is_own(shot.launch); });
        take_if(volleys_, [&](const Volley& volley) { return is_own(volley.muzzle); });
        take_if(runs_, [&](const Timed<BulletmlStart>& run) { return is_own(run.event.muzzle); });
        offer(launches_, [&](const Projectile& shot, std::size_t index) {
            untold_.ids.push_back(shot.id);
            return relevance_of(shot.launch, frame_.paths()[index], viewer_, rules);
        });
        offer(volleys_, [&](const Volley& volley, std::size_t /*index*/) {
            append_ids(untold_.ids, volley);
            return relevance_of(volley.muzzle, volley.target, viewer_, rules);
        });
        offer(runs_, [&](const Timed<BulletmlStart>& run, std::size_t /*index*/) {
            untold_.runs.push_back(run.event);
            return relevance_of_run(run.event);
        });
        std::ranges::sort(untold_.ids);
    }

    void offer_sights() {
        const EntityId self = viewer_.agent.entity;
        take_if(cues_, [](const Timed<Cue>& cue) { return tells_the_story(cue.event.kind); });
        // A target that then stands still is not told of again, so its last move always goes.
        std::set<EntityId> placed;
        for (std::size_t index = whereabouts_.events.size(); index-- > 0;) {
            const EntityId target = whereabouts_.events[index].event.target;
            if (placed.insert(target).second || target == self) bits_ += whereabouts_.take(index);
        }
        offer(cues_, [&](const Timed<Cue>& told, std::size_t /*index*/) {
            const Cue& cue = told.event;
            if (self && (cue.subject == self || cue.object == self)) return EventRelevance{false};
            return EventRelevance{true, distance(cue.position.value(), viewer_.position)};
        });
        offer(tells_, [&](const Timed<Tell>& told, std::size_t /*index*/) {
            const Tell& tell = told.event;
            if (self && (tell.caster == self || tell.target == self)) return EventRelevance{false};
            return EventRelevance{true, distance_to(tell.caster)};
        });
        offer(whereabouts_, [&](const Timed<HomingTarget>& moved, std::size_t /*index*/) {
            return EventRelevance{false, distance_to(moved.event.target)};
        });
        offer(ignitions_, [&](const Timed<Ignition>& told, std::size_t /*index*/) {
            return EventRelevance{true, distance_to(told.event.host)};
        });
    }

    void take_news_of_told_shots(const EventBudget& budget) {
        take_if(run_news_, [&](const BulletmlUpdate& news) { return !untold_.contains(news.id); });
        take_if(retargets_, [&](const Timed<Retarget>& turned) {
            return !untold_.contains(turned.event.projectile);
        });
        take_if(hits_, [&](const Timed<ProjectileHit>& hit) {
            return is_under(budget.hits) && !untold_.contains(hit.event.projectile);
        });
    }

    void take_offers(const EventBudget& budget) {
        const auto place = [](const Offer& offer) {
            return std::pair{offer.relevance, offer.order};
        };
        std::ranges::make_heap(offers_, std::ranges::greater{}, place);
        for (; !offers_.empty(); offers_.pop_back()) {
            std::ranges::pop_heap(offers_, std::ranges::greater{}, place);
            const Offer& best = offers_.back();
            if (!is_under(best.relevance.harmless ? budget.harmless : budget.threats)) return;
            bits_ += best.list->take(best.index);
            if (best.list == &missed_launches_) {
                if (missed_.course_of(missed_launches_.events[best.index].id)) bits_ += course_bits;
            } else if (best.list == &missed_runs_) {
                const BulletmlStart& run = missed_runs_.events[best.index].event;
                take_if(missed_run_news_,
                        [&](const BulletmlUpdate& news) { return run.owns(news.id); });
            }
        }
    }

    void note_fresh_shots_told() {
        ReliableEvents told;
        launches_.append_taken(told.launches);
        volleys_.append_taken(told.volleys);
        runs_.append_taken(told.scripts);
        std::vector<std::uint32_t> ids;
        ids.reserve(told.launches.size());
        for (const Projectile& shot : told.launches) ids.push_back(shot.id);
        for (const Volley& volley : told.volleys) append_ids(ids, volley);
        remove_ids(untold_.ids, std::move(ids));
        for (const Timed<BulletmlStart>& run : told.scripts) {
            std::erase_if(untold_.runs, [&](const BulletmlStart& other) {
                return other.owns(run.event.first_id);
            });
        }
    }

    /// These are told as they are at the frame's end, so none of its news of them applies.
    void append_missed_shots(ReliableEvents& told) {
        missed_launches_.append_taken(told.launches);
        missed_runs_.append_taken(told.scripts);
        missed_run_news_.append_taken(told.script_news);
        std::vector<std::uint32_t> ids;
        for (const Projectile& shot : told.launches) {
            ids.push_back(shot.id);
            if (const Timed<HomingState>* course = missed_.course_of(shot.id))
                told.courses.push_back(*course);
        }
        remove_ids(untold_.ids, std::move(ids));
        if (!untold_.empty()) keep_untold_that_fly(told.scripts);
    }

    /// Once a run is told or is over, the bullets that it has released are offered one by one.
    void keep_untold_that_fly(const std::vector<Timed<BulletmlStart>>& told_runs) {
        const ReliableEvents& flying = frame_.in_flight().events;
        UntoldShots kept;
        for (const BulletmlStart& run : untold_.runs) {
            const auto is_it = [&](const Timed<BulletmlStart>& other) {
                return other.event.first_id == run.first_id;
            };
            if (std::ranges::any_of(flying.scripts, is_it) &&
                std::ranges::none_of(told_runs, is_it))
                kept.runs.push_back(run);
        }
        std::vector<std::uint32_t> ids;
        for (const Projectile& shot : flying.launches) {
            if (untold_.contains(shot.id) && !kept.contains(shot.id)) ids.push_back(shot.id);
        }
        kept.ids = std::move(ids);
        untold_ = std::move(kept);
    }

    static constexpr std::size_t course_bits = 256;

    EventFrame& frame_;
    const ReliableEvents& fresh_;
    const Viewpoint& viewer_;
    std::uint8_t seat_;
    UntoldShots& untold_;
    const ShotsInFlight& missed_;
    std::size_t bits_ = 0;
    std::vector<Offer> offers_;

    ChoiceOf<Projectile> launches_{fresh_.launches};
    ChoiceOf<Volley> volleys_{fresh_.volleys};
    ChoiceOf<Timed<HomingTarget>> whereabouts_{fresh_.whereabouts};
    ChoiceOf<Timed<Retarget>> retargets_{fresh_.retargets};
    ChoiceOf<Timed<BulletmlStart>> runs_{fresh_.scripts};
    ChoiceOf<BulletmlUpdate> run_news_{fresh_.script_news};
    ChoiceOf<Timed<ProjectileHit>> hits_{fresh_.hits};
    ChoiceOf<Timed<Ignition>> ignitions_{fresh_.ignitions};
    ChoiceOf<Timed<Tell>> tells_{fresh_.tells};
    ChoiceOf<Timed<Cue>> cues_{fresh_.cues};
    ChoiceOf<Projectile> missed_launches_{missed_.events.launches};
    ChoiceOf<Timed<BulletmlStart>> missed_runs_{missed_.events.scripts};
    ChoiceOf<BulletmlUpdate> missed_run_news_{missed_.events.script_news};
};

static_assert(field_count<ReliableEvents> == 17, "Thinning must take or offer each list");

}  // namespace

bool UntoldShots::contains(std::uint32_t id) const {
    return std::ranges::binary_search(ids, id) ||
           std::ranges::any_of(runs, [&](const BulletmlStart& run) { return run.owns(id); });
}

Bytes EventSender::write(EventFrame& frame, const Viewpoint& viewer, std::uint8_t seat,
                         const EventBudget& budget) {
    if (std::exchange(started_, true)) {
        if (untold_.empty() && std::ssize(frame.packed()) <= budget.harmless) return frame.packed();
        return pack_reliable_events(
            Thinning{frame, frame.fresh, viewer, seat, untold_}.choose(budget));
    }
    const ReliableEvents& flying = frame.in_flight().events;
    for (const Timed<BulletmlStart>& run : flying.scripts) untold_.runs.push_back(run.event);
    for (const Projectile& shot : flying.launches) {
        if (!untold_.contains(shot.id)) untold_.ids.push_back(shot.id);
    }
    const ReliableEvents opening{.endings = flying.endings, .cues = std::exchange(opening_, {})};
    ReliableEvents told = Thinning{frame, opening, viewer, seat, untold_}.choose(budget);
    told.whereabouts = flying.whereabouts;
    return pack_reliable_events(told);
}

}  // namespace sortie
