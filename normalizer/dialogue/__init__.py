"""What a message takes from the conversation: follow-ups, pronouns, typed choices, the rows on the screen."""
