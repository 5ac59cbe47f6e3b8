"""The one exception that users see without a traceback."""


class UserError(Exception):
    """A fault in the config, the data or the machine. The message names the cause and the fix."""
