import EpisodeKit
import Foundation

// Which subscription a document belongs to, and which address that has afterwards.
extension FeedCommit {
    /// Nil if the feed has no subscription yet, or has lost it during the fetch.
    func existingRecord(in db: Connection) throws -> FeedRecord? {
        guard let before = target.record else { return try recordOfNewFeed(in: db) }
        guard let record = try db.feeds.record(key: before.key) else { return nil }
        let storedBody = record.validators.bodyHash
        let hasThirdDocument = storedBody != before.validators.bodyHash && storedBody != fetched.validators.bodyHash
        if hasThirdDocument || record.location != before.location { throw Overtaken(record: record) }
        return record
    }

    /// A live subscription that looks like the same show.
    func twin(of record: FeedRecord?, in db: Connection) throws -> FeedRecord? {
        try fetched.parsed.flatMap { try Lookalikes(db: db).namesakes(of: $0.feed).first { $0.key != record?.key } }
    }

    /// A feed that was added unseen, as by an import, may turn out to lead to another subscription. It then becomes a
    /// former address of that one, which is returned.
    func foldIfNeverRead(_ record: FeedRecord, in db: Connection) throws -> FeedRecord? {
        guard case .existing = target, record.refreshedAt == nil, let source = record.source,
            let owner = try fetched.location.flatMap({ try db.feeds.record(at: $0.url) }), owner.key != record.key,
            let destination = owner.source, try db.episodes.count(inFeed: record.key) == 0
        else { return nil }
        try TwinFolder(db: db).foldKeepingPosition(record, into: owner)
        try db.feeds.addFormerSource(source, of: owner.key)
        try MoveLog(db: db).recordMove(from: source, to: destination)
        try db.waitingChanges.apply(toFeed: owner.key)
        return owner
    }

    func insertFeed(in db: Connection) throws -> FeedRecord {
        guard case .new(_, let givenPosition) = target, var feed = fetched.parsed?.feed.withoutEpisodes else {
            throw LibraryError(.notFound, "the feed was removed while it was being refreshed")
        }
        feed.id = fetched.subscriptionID ?? feed.id
        return try db.feeds.subscribe(to: feed, position: givenPosition)
    }

    /// The subscription that has the address which `record` is being moved to, and is to be folded into it.
    func twinAtDestination(of record: FeedRecord, in db: Connection) throws -> FeedRecord? {
        guard case .moved = target, let url = fetched.location?.url, let feed = fetched.parsed?.feed,
            let owner = try db.feeds.record(at: url), owner.key != record.key
        else { return nil }
        guard owner.source == url else {
            try db.feeds.removeFormerSource(url)
            return nil
        }
        guard try Lookalikes(db: db).isSameShow(record, as: feed) else {
            throw LibraryError(.invalidArgument, "that address is another subscription's, with other episodes")
        }
        return owner
    }

    /// Stores where and how to ask for the feed next time, and returns that address.
    func storeLocation(of record: FeedRecord, in db: Connection) throws -> URL? {
        var fetched = fetched
        if let url = fetched.location?.url, url != record.source {
            if let owner = try db.feeds.record(at: url), owner.key != record.key {
                // Two subscriptions have come to one address. Each keeps its own, and its own listener's marks.
                fetched.location = nil
                fetched.validators = Validators()
            } else if isCopy(ofFileOf: record), target.record == nil {
                fetched.location = nil
            }
        }
        if let location = fetched.location {
            try db.feeds.setLocation(location, of: record.key)
            var formerSources = [record.source]
            if case .new(let requested, _) = target { formerSources.append(requested) }
            for case let url? in formerSources where url != location.url && !url.isFileURL {
                try db.feeds.addFormerSource(url, of: record.key)
                try MoveLog(db: db).recordMove(from: url, to: location.url)
            }
            if location.url != record.source { try noteArrival(of: record, at: location.url, in: db) }
        }
        try db.feeds.noteSuccess(of: record.key, fetched: fetched, retryAfter: target.record.flatMap(record.pause))
        return fetched.location?.url ?? record.source
    }

    private func noteArrival(of record: FeedRecord, at url: URL, in db: Connection) throws {
        try MoveLog(db: db).forgetMove(of: url)
        // Other devices could not use what they were told of a file.
        if record.source?.isFileURL == true { try ChangeLog(db: db).offerAgain(.feed(record.key)) }
    }

    private func recordOfNewFeed(in db: Connection) throws -> FeedRecord? {
        guard case .new(let requested, _) = target, let feed = fetched.parsed?.feed else { return nil }
        for case let url? in [fetched.location?.url, requested] {
            if let record = try db.feeds.record(at: url) { return record }
        }
        guard let record = try db.feeds.record(id: feed.id) else { return nil }
        // The app says which feed it has parsed by the ID.
        guard let url = fetched.location?.url else { return record }
        // A file's ID may come from its title alone, so a namesake has the same.
        if record.source == nil {
            return try !url.isFileURL || Lookalikes(db: db).isSameShow(record, as: feed) ? record : nil
        }
        let isSameFile =
            url.isFileURL && record.source?.isFileURL == true
            && record.validators.bodyHash == fetched.validators.bodyHash
        return isSameFile ? record : nil
    }

    private func isCopy(ofFileOf record: FeedRecord) -> Bool {
        guard fetched.location?.url.isFileURL == true, let source = record.source else { return false }
        return FileManager.default.fileExists(atPath: source.path)
    }
}
