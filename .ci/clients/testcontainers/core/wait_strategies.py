class LogMessageWaitStrategy:
    def __init__(self, pattern):
        pass

    def with_startup_timeout(self, seconds):
        return self
