import Foundation

extension PodcastEpisode {
    /// The duration for people to read, such as `1 hr, 2 min`; in seconds when it is under a minute.
    public func durationText(locale: Locale = .current) -> String? {
        guard let seconds = wholeSeconds else { return nil }
        let rounded = seconds < 60 ? seconds : (seconds + 30) / 60 * 60
        let style = Duration.UnitsFormatStyle(
            allowedUnits: seconds < 60 ? [.seconds] : [.hours, .minutes], width: .abbreviated)
        return Duration.seconds(rounded).formatted(style.locale(locale))
    }

    /// The duration as a player shows it: `42:10` or `1:02:03`.
    public var clockText: String? { duration?.clockText }

    /// The day of publication for people to read, such as `Mar 4, 2024`.
    public func dateText(locale: Locale = .current, timeZone: TimeZone = .current) -> String? {
        publishedAt?.formatted(
            Date.FormatStyle(
                date: .abbreviated, time: .omitted, locale: locale, calendar: locale.calendar, timeZone: timeZone))
    }

    package var wholeSeconds: Int? { duration?.wholeSeconds }
}

extension TimeInterval {
    package var clockText: String? {
        wholeSeconds.map {
            let (hours, minutes, seconds) = ($0 / 3600, $0 / 60 % 60, Timestamp.pad($0 % 60))
            return hours > 0 ? "\(hours):\(Timestamp.pad(minutes)):\(seconds)" : "\(minutes):\(seconds)"
        }
    }

    /// Nil for a time that a program has set to nonsense.
    fileprivate var wholeSeconds: Int? { (0...DurationReader.longest).contains(self) ? Int(rounded()) : nil }
}
