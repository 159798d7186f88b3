import Foundation

/// The processor time that this process has used, in seconds.
func cpuTime() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}

/// The most memory that this process has held, in bytes. `getrusage` would start from the parent's figure.
func peakMemory() -> Double {
    let status = (try? String(contentsOfFile: "/proc/self/status", encoding: .utf8)) ?? ""
    let line = status.split(separator: "\n").first { $0.hasPrefix("VmHWM") } ?? ""
    return (Double(line.filter(\.isNumber)) ?? 0) * 1024
}

/// How long `work` takes by the clock, in seconds.
func elapsed(_ work: () async throws -> Void) async rethrows -> Double {
    let start = ContinuousClock.now
    try await work()
    return (ContinuousClock.now - start) / .seconds(1)
}

func best(of count: Int, _ work: () async throws -> Void) async throws -> Double {
    var best = Double.infinity
    for _ in 0..<count { best = min(best, try await elapsed(work)) }
    return best
}

struct WrongResult: Error {}

/// A measurement of work that went wrong would mean nothing.
func require(_ holds: Bool) throws { if !holds { throw WrongResult() } }
