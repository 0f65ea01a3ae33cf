import contacts

EMAILS = [f"reader{number}@example.com" for number in range(10_000)]


def test_normalise_emails(benchmark):
    typed = [f" {email.upper()} " for email in EMAILS]
    assert benchmark(contacts.normalise_emails, typed) == EMAILS


def test_remove_unsubscribed(benchmark):
    kept = benchmark(contacts.remove_unsubscribed, EMAILS, EMAILS[::100])
    assert len(kept) == 9_900
