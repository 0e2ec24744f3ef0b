#include "shared/net/transport/join.hpp"

namespace sortie {
namespace {

struct Words {
    std::string_view label;
    std::string_view line;
};

Words words_for(Refusal refusal) {
    switch (refusal) {
        case Refusal::bad_request:
            return {"bad_request", "the server could not read the request to join"};
        case Refusal::other_rules_version:
            return {"other_rules_version",
                    "the server has another rules version; use the same release at both ends"};
        case Refusal::wrong_password:
            return {"wrong_password", "wrong password; ask the server's operator for it"};
        case Refusal::bad_token:
            return {"bad_token", "the join token is missing or not valid here; get a new one"};
        case Refusal::expired_token:
            return {"expired_token", "the join token has expired; get a new one"};
        case Refusal::token_in_use:
            return {"token_in_use", "the join token is in use; wait for its session to end"};
        case Refusal::rate_limited:
            return {"rate_limited", "too many wrong passwords from this address; try again later"};
        case Refusal::full: return {"full", "the server is full; try again later"};
        case Refusal::draining:
            return {"draining", "the server is draining and takes no new players; try another"};
        case Refusal::no_such_match:
            return {"no_such_match", "the server has no such match; check its name"};
        case Refusal::banned: return {"banned", "banned from this server"};
        case Refusal::no_such_loadout:
            return {"no_such_loadout", "the server's pack has no such loadout; check its name"};
        case Refusal::moved: return {"moved", "the match has moved to another server"};
    }
    return {"unknown", "refused for a reason that this release does not know"};
}

Words words_for(CloseReason reason) {
    switch (reason) {
        case CloseReason::left: return {"left", "the player left"};
        case CloseReason::timed_out: return {"timed_out", "the connection timed out"};
        case CloseReason::not_acknowledging:
            return {"not_acknowledging", "packets were getting through in one direction only"};
        case CloseReason::too_slow:
            return {"too_slow", "the connection was too slow to keep up with the match"};
        case CloseReason::protocol_error: return {"protocol_error", "a message broke the protocol"};
        case CloseReason::kicked: return {"kicked", "kicked by the server's operator"};
        case CloseReason::banned: return {"banned", "banned by the server's operator"};
        case CloseReason::replaced: return {"replaced", "the player joined again from elsewhere"};
        case CloseReason::match_ended: return {"match_ended", "the match ended"};
        case CloseReason::shutting_down: return {"shutting_down", "the server is shutting down"};
        case CloseReason::handed_over:
            return {"handed_over", "the server handed the match over to another"};
        case CloseReason::no_answer: return {"no_answer", "the server did not answer"};
        case CloseReason::refused: return {"refused", "the server refused the request to join"};
        case CloseReason::wrong_server_key:
            return {"wrong_server_key",
                    "the server's key is not the pinned one; check the address and the key"};
    }
    return {"unknown", "closed for a reason that this release does not know"};
}

}  // namespace

std::string_view label(Refusal refusal) {
    return words_for(refusal).label;
}

std::string_view label(CloseReason reason) {
    return words_for(reason).label;
}

std::string_view describe(Refusal refusal) {
    return words_for(refusal).line;
}

std::string_view describe(CloseReason reason) {
    return words_for(reason).line;
}

}  // namespace sortie
