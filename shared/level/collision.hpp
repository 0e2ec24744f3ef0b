#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>

#include <boost/container/small_vector.hpp>

#include "shared/level/baked_level.hpp"
#include "shared/level/fixtures.hpp"
#include "shared/level/shapes.hpp"

namespace sortie {

class TriangleTree;

struct Hit {
    float fraction = 0;
    Vec3 normal;  ///< It faces the sweep, whichever side it came from.
    FixtureId fixture = no_fixture;
};

struct FaceHit {
    Vec3 position;
    bool from_behind = false;
};

struct Contact {
    float depth = 0;
    Vec3 normal;  ///< It points the way out of the overlap.
};

/// The only triangles that some sweep can touch, if they are few enough to list.
struct CandidateTriangles {
    std::array<std::uint32_t, 3> triangles{};
    std::uint32_t count = ~0U;

    bool are_known() const { return count <= triangles.size(); }
};

/// What lies ahead of a sweep, whichever doors are shut later and wherever the movers go.
struct Prospect {
    float clear = 1;  ///< This share of the sweep is certain to touch nothing. It may understate.
    CandidateTriangles suspects;
};

/// Questions about a level's triangles. Bullet makes each exact test, on one nearby triangle at a
/// time, and equal answers go to the lower triangle. Copies share the triangles, so each match has
/// one of its own, with its own doors shut and its own movers under way.
class Collision {
public:
    /// Doors and walls begin as if they were not there, and movers at the start of their tracks.
    explicit Collision(Mesh mesh, std::vector<Fixture> fixtures = {});

    /// These doors and walls are solid. A sliding door always is.
    void shut(const FixtureSet& fixtures) { shut_ = fixtures; }
    void shut(DoorMask doors) { shut_ = FixtureSet::of(doors); }
    bool has_movers() const { return !motions_.empty(); }
    /// Tells whether anything is solid that a bake does not take to be.
    bool has_solid_fixture() const { return !shut_.words.empty() || has_movers(); }
    /// This is kept for programs of release 1.
    bool any_door_is_shut() const {
        const std::span<const Fixture> all = fixtures();
        for (std::size_t id = 0; id < all.size(); ++id) {
            if (all[id].kind == FixtureKind::door && shut_.has(static_cast<FixtureId>(id)))
                return true;
        }
        return false;
    }
    std::span<const Fixture> fixtures() const;
    bool moves(FixtureId id) const { return id < motions_.size() && fixtures()[id].moves(); }

    /// Takes the `fixture` and the `motion` of each row. Any other mover is back at its start.
    template <class Rows>
    void set_motions(const Rows& rows) {
        std::ranges::fill(motions_, Motion{});
        for (const auto& row : rows) {
            if (moves(row.fixture)) motions_[row.fixture] = row.motion;
        }
    }
    /// The fixture must move.
    const Motion& motion_of(FixtureId id) const { return motions_[id]; }
    /// Gives how far it is from the start of its track. Any id is safe.
    Vec3 offset_of(FixtureId id, double tick) const {
        return moves(id) ? fixtures()[id].offset_at(motions_[id], tick) : Vec3{};
    }
    Vec3 movement_of(FixtureId id, Tick from, Tick to) const {
        return offset_of(id, static_cast<double>(to)) - offset_of(id, static_cast<double>(from));
    }

    /// Every question is about the movers as they stand at this tick.
    Tick tick() const { return tick_; }
    void pose(Tick tick) { tick_ = tick; }

    /// Holds the movers at another tick for as long as it lives.
    class [[nodiscard]] Moment {
    public:
        Moment(Tick& clock, Tick tick) : clock_(clock), was_(std::exchange(clock, tick)) {}
        Moment(const Moment&) = delete;
        Moment& operator=(const Moment&) = delete;
        ~Moment() { clock_ = was_; }

    private:
        Tick& clock_;
        Tick was_;
    };
    /// This is not for a copy that threads share.
    Moment at(Tick tick) const { return {tick_, tick}; }

    /// Lists, in order, the movers whose boxes come within `margin` of the capsule's.
    boost::container::small_vector<FixtureId, 4> movers_near(const Capsule& capsule,
                                                             float margin) const;
    /// Gives the mover that is the first thing within `depth` below the point, if one is.
    FixtureId mover_under(Vec3 point, float depth) const;
    /// Gives how far a mover carries a loose thing at `point`, from that tick to the next.
    Vec3 carriage(Vec3 point, Tick from) const;
    /// Finds the deepest overlap with that mover alone.
    std::optional<Contact> contact_with(FixtureId id, const Capsule& capsule) const;

    /// This has the level's own triangles, and then those of the fixtures that do not move.
    const Mesh& mesh() const { return *mesh_; }
    const Box& bounds() const { return bounds_; }

    std::optional<Hit> cast(const Sweep& sweep, const CandidateTriangles& suspects = {}) const;

    /// Finds the first triangle between two points, leaving out the movers. Of two that are back to
    /// back, the front wins.
    std::optional<FaceHit> first_face(Vec3 from, Vec3 to) const;

    /// Whether anything lies between two points.
    bool blocked(Vec3 from, Vec3 to) const;

    /// The suspects hold for any part of the sweep, up to a share of `margin` past what is clear.
    Prospect look_along(const Sweep& sweep, float margin) const;

    /// Finds the deepest overlap. A triangle that cuts the capsule's axis goes unnoticed, so move a
    /// capsule by less than its radius between calls.
    std::optional<Contact> deepest_contact(const Capsule& capsule) const;

    /// Fills `found` with the triangles whose bounds overlap the box and which may touch it, in
    /// order. If there are more than `most`, it keeps those whose bounds are nearest its centre.
    void triangles_in(const Box& box, std::size_t most, std::vector<std::uint32_t>& found) const;
    /// Gives a triangle that `triangles_in` found.
    std::array<Vec3, 3> corners(std::uint32_t triangle) const;

private:
    struct Fixtures;

    FixtureId owner_of(std::uint32_t triangle) const;
    bool is_solid(std::uint32_t triangle) const {
        return triangle < first_fixture_triangle_ || shut_.has(owner_of(triangle));
    }
    /// Calls `visit(triangle, corners, fixture)` with the movers' triangles that it may touch.
    template <class Visit>
    void along_movers(const Sweep& sweep, const Visit& visit) const;

    std::size_t first_fixture_triangle_;
    FixtureSet shut_;
    std::vector<Motion> motions_;  ///< Each fixture has one, unless none of them moves.
    mutable Tick tick_ = 0;
    std::shared_ptr<const Fixtures> fixtures_;
    std::shared_ptr<const Mesh> mesh_;
    Box bounds_;
    std::shared_ptr<const TriangleTree> tree_;
};

}  // namespace sortie
