from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="online"):
    # Posts.
    dice_of_kind = Phrase("{kind}: {faces}")
    turned = Phrase("{face} → {counts_as}")
    by_camera = Phrase("Read by the camera")
    by_photo = Phrase("Read from a photo")
    typed = Phrase("Typed in")
    virtual = Phrase("Virtual dice")
    corrected = Phrase("Corrected")
    test = Phrase("Adrenatray can post here. This is a test from {campaign}.")
    test_roll = Phrase("Test")
    recap = Phrase("{campaign}: an evening of {count} roll", "{campaign}: an evening of {count} rolls")
    award = Phrase("{title}: {names} ({deed})")
    what_happened = Phrase("What happened")
    more_lines = Phrase("…and {count} more line", "…and {count} more lines")

    # How Discord stands.
    connected = Phrase("Connected")
    waiting = Phrase("Waiting")
    offline = Phrase("Offline")
    stopped = Phrase("Stopped")

    # Discord's troubles.
    not_a_webhook = Phrase(
        "That is not a webhook's address. In Discord, press Copy Webhook URL: it begins https://discord.com/api/webhooks/"
    )
    unknown_webhook = Phrase("Discord does not know that webhook. Copy its whole address again")
    unreachable = Phrase("Discord cannot be reached. Is this computer online?")
    busy = Phrase("Discord is busy. Try again in a moment")
    not_connected = Phrase("Connect to Discord on the Online page first")
    outage = Phrase("Discord cannot be reached. Posts are kept, and go out in order once it can.")
    slowed = Phrase("Discord has asked for a pause. Posts are kept, and go out in order after it.")
    dead = Phrase("Discord no longer accepts this webhook, so posting has stopped. Paste a new one on the Online page.")
    refused = Phrase("Discord refused a message, which was left out: {reason}")
    damaged = Phrase("The file of Discord's set-up was damaged. Paste the webhook's address again on the Online page.")
    no_such_evening = Phrase("That evening is no longer in the campaign")

    # Sending events.
    not_an_address = Phrase("That is not a web address. It begins with http:// or https://")
    no_address = Phrase("Paste an address first")
    no_answer = Phrase("The last event was not sent: nothing answers at that address.")
    answered_badly = Phrase("The last event was refused, with status {status}.")

    not_in_the_demo = Phrase("The demo sends nothing to other programs. Set this up at your own table")
