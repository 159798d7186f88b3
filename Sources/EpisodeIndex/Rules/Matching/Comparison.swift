import Foundation

/// How a stored episode and an incoming one compare, clue by clue. ``Evidence`` says what that is worth.
struct Comparison {
    enum Agreement {
        /// One of the two lacks the clue.
        case unknown
        case different
        /// The same, and other episodes have it too.
        case shared
        /// The same, and no other episode on either side has it.
        case unique

        var isSame: Bool { self == .shared || self == .unique }
    }

    enum Title {
        case unknown, different, similar
        /// One is inside the other, or they are the same and other episodes have that title too.
        case shared
        /// The same but for numbering or a suffix, and like no other.
        case unique

        var isSame: Bool { self == .shared || self == .unique }
    }

    enum Audio {
        case unknown
        /// The same number of bytes, which no other episode has.
        case sameFile
        /// The same duration, which few other episodes have.
        case sameLength
        /// Within seconds of a duration that few other episodes have.
        case nearlySameLength
        /// Within seconds of a duration that many episodes have, or of the same size as others.
        case usual
        /// Another size, or another duration by as much as adverts would explain.
        case edited
        case different

        var isAlike: Bool { self == .sameFile || self == .sameLength || self == .nearlySameLength }
        var isChanged: Bool { self == .edited || self == .different }
    }

    private static let longestAdverts: TimeInterval = 300

    let storedIndex: Int
    let incomingIndex: Int
    let guid: Agreement
    /// The address, or its end without query and tracking prefix.
    let media: Agreement
    let fileName: Agreement
    let size: Agreement
    let title: Title
    /// Whether nothing but a number tells either title from the others of its feed.
    let hasOnlyNumberedTitles: Bool
    /// Whether the title is the same, and says more than one of a weekday or an hour would.
    let hasTellingTitle: Bool
    /// Whether the guid is the same, unique, and not just a counter.
    let hasSameRealGUID: Bool
    let audio: Audio
    let durationChange: TimeInterval?
    /// By how many seconds the incoming episode is later; nil unless both are dated.
    let delay: TimeInterval?
    /// Whether the incoming date is the midnight (UTC) before the stored one.
    let isRoundedToMidnight: Bool
    /// Whether the incoming episode is dated after every stored one, as a new episode is.
    let isAfterAllKnown: Bool

    init(stored storedIndex: Int, incoming incomingIndex: Int, in index: ClueIndex) {
        let old = index.stored[storedIndex]
        let new = index.incoming[incomingIndex]
        func agreement(_ left: ClueIndex.Holders?, _ right: ClueIndex.Holders?) -> Agreement {
            guard let left, let right else { return .unknown }
            guard left === right else { return .different }
            return left.isUnique(to: old) ? .unique : .shared
        }
        self.storedIndex = storedIndex
        self.incomingIndex = incomingIndex
        guid = agreement(old.guid, new.guid)
        media = agreement(old.address, new.address) == .unique ? .unique : agreement(old.pathEnd, new.pathEnd)
        fileName = agreement(old.fileName, new.fileName)
        size = agreement(old.size, new.size)
        switch agreement(old.title, new.title) {
        case .unknown: title = .unknown
        case .unique: title = .unique
        case .shared: title = .shared
        case .different where new.title?.isHeldByStored == true:
            // The title has not changed: it is another episode's.
            title = .different
        case .different where old.words.containsOrIsContained(in: new.words, boilerplate: index.boilerplate):
            let sharesUniqueShortTitle = old.shortTitles.contains { form in
                new.shortTitles.contains { agreement(form, $0) == .unique }
            }
            title = sharesUniqueShortTitle ? .unique : .shared
        case .different: title = old.words.resembles(new.words) ? .similar : .different
        }
        hasOnlyNumberedTitles = old.ownWordCount == 0 && new.ownWordCount == 0
        // It takes a few titles to know which words are boilerplate.
        hasTellingTitle = title == .unique && old.ownWordCount >= 3 && index.stored.count >= 3
        hasSameRealGUID = guid == .unique && !new.clues.hasCounterAsGUID
        durationChange = old.clues.knownDuration.flatMap { old in new.clues.knownDuration.map { $0 - old } }
        audio = Self.compareAudio(of: old, and: new, size: size, in: index)
        if let oldTime = old.time, let newTime = new.time {
            delay = newTime - oldTime
            isRoundedToMidnight = newTime < oldTime && newTime == (oldTime / 86_400).rounded(.down) * 86_400
            isAfterAllKnown = index.newestStoredTime.map { newTime > $0 } ?? false
        } else {
            delay = nil
            isRoundedToMidnight = false
            isAfterAllKnown = false
        }
    }

    /// Whether the two are one episode whatever their dates.
    var isSure: Bool {
        (audio == .sameFile && title == .unique) || (hasTellingTitle && (hasSameRealGUID || audio.isAlike))
    }

    var hasNewAudio: Bool { audio.isChanged || (size == .different && audio != .sameLength) }

    /// Whether something other than the date singles out this pair.
    var isSingledOut: Bool { title == .unique || guid == .unique || media == .unique || audio.isAlike }

    private static func compareAudio(
        of old: ClueIndex.Entry, and new: ClueIndex.Entry, size: Agreement, in index: ClueIndex
    ) -> Audio {
        // A show that always fills one slot, at a constant bit rate, always has one size.
        if size == .unique, !old.clues.hasRoundDuration || index.stored.count > 2 { return .sameFile }
        guard let oldDuration = old.clues.knownDuration, let newDuration = new.clues.knownDuration else {
            if size == .unknown { return .unknown }
            return size == .shared ? .usual : .edited
        }
        let difference = abs(newDuration - oldDuration)
        guard difference <= ClueIndex.durationTolerance else {
            return difference <= max(longestAdverts, oldDuration / 10) ? .edited : .different
        }
        guard index.hasTellingDuration(old) else { return .usual }
        return difference < 1 ? .sameLength : .nearlySameLength
    }
}
