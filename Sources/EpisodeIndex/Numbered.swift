/// A task's result with its place in a list, since a task group gives results as they finish.
///
/// Not a tuple: Swift 6.3's optimiser can lose the part of a task's tuple that is known before an `await`. See
/// https://github.com/swiftlang/swift/pull/91911.
struct Numbered<Value: Sendable>: Sendable {
    let value: Value
    let index: Int
}
