"""The chapter's support vector machine, with the defaults that scikit-learn had at the time."""

from sklearn.svm import SVC

from overfitlab.data.rows import Rows
from overfitlab.files import write_text
from overfitlab.layout import Layout


def fit(layout: Layout, subset: int, rows: int) -> None:
    train = Rows.load(layout.subset(subset)).first(rows)
    validation = Rows.load(layout.held_out("validation"))
    model = SVC(kernel="rbf", C=1.0, gamma=1 / train.x.shape[1]).fit(train.x / 256, train.y)
    correct = int((model.predict(validation.x / 256) == validation.y).sum())
    write_text(layout.svm(rows), f"{100 * correct / len(validation.y)}\n")
