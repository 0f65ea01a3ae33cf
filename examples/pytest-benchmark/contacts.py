"""Tidies a list of contacts."""


def normalise_emails(emails):
    return [email.strip().lower() for email in emails]


def remove_unsubscribed(emails, unsubscribed):
    return [email for email in emails if email not in unsubscribed]
