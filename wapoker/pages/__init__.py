"""What each page says, in no markup, and the step that turns it into one."""
